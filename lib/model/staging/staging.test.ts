import { expect, test } from "vitest";
import { NO_PYRO, numbered, UNKNOWN_EFFECT, withEffects } from "../pyro/effects.ts";
import { flownConversion } from "../shows/flown-conversion.ts";
import { convertedStaging } from "./staging.ts";

test("a bake has the effects that were flown, on their aircraft, at the recording's times and the show's place", () => {
  const given = [
    { droneId: 1, timeS: 5 },
    { droneId: 2, timeS: 6 },
    { droneId: 3, timeS: 10.05 },
    { positionCm: { x: 100, y: 0, z: 0 }, timeS: 12 },
    { droneId: 3, timeS: 50 },
  ].map((effect) => ({ ...UNKNOWN_EFFECT, ...effect }));
  const marks = [
    { recordingS: 20, planS: 0, rate: 1 },
    { recordingS: 30, planS: 10.1, rate: 1 },
    { recordingS: 40, planS: null, rate: 0 },
  ];
  const slots = [{ slot: 1, aircraftId: 2 }];
  const conversion = flownConversion({ marks, durationS: 99, slots, motion: { turnDeg: 90, shiftCm: [5, 0, 7] } });
  const pyro = withEffects(NO_PYRO, numbered(NO_PYRO, given, false));
  expect(convertedStaging({ pyro }, conversion).pyro?.effects).toMatchObject([
    { droneId: 2, timeS: 25 },
    { droneId: 3, timeS: 29.95 },
    { droneId: null, timeS: 31.9, positionCm: { x: 5, y: 100, z: 7 }, yawDeg: 90 },
  ]);
});
