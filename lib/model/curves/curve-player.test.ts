import fc from "fast-check";
import { expect, test } from "vitest";
import { CURVES } from "#contract/limits/show-limits.ts";
import { anySections, anyTimeS, keysFrom, showOf } from "#kit/curves.ts";
import { CurvePlayer } from "./curve-player.ts";
import { valueAt } from "./keys.ts";
import { showFacts } from "./show-facts.ts";

const at = (droneId, heightCm, more = {}) => ({ droneId, curves: { z: keysFrom([heightCm, heightCm]) }, ...more });

test("a seek gives exactly what playing gives, whatever was sampled before", () => {
  fc.assert(
    fc.property(anySections, fc.array(anyTimeS), (sections, seeksS) => {
      const show = showOf(sections);
      const player = new CurvePlayer(show);
      for (const timeS of [...seeksS.toSorted((a, b) => a - b), ...seeksS]) {
        expect(player.sample(timeS)).toEqual(new CurvePlayer(show).sample(timeS));
      }
    }),
    { numRuns: 40 },
  );
});

test("the player and the editor agree on every curve", () => {
  fc.assert(
    fc.property(anySections, anyTimeS, (sections, timeS) => {
      const player = new CurvePlayer(showOf(sections));
      const { positionsCm, attitudesDeg, colors } = player.sample(timeS);
      for (const { droneId, curves } of sections) {
        const row = player.ids.indexOf(droneId);
        const drawn = CURVES.map((curve) => valueAt(curve, curves[curve] ?? [], timeS));
        const angles = attitudesDeg.length > 0 ? attitudesDeg.subarray(row * 3, row * 3 + 3) : [0, 0, 0];
        expect([...positionsCm.subarray(row * 3, row * 3 + 3), ...angles]).toEqual(drawn.slice(0, 6).map(Math.fround));
        expect([...colors.subarray(row * 4, row * 4 + 4)]).toEqual([...Uint8ClampedArray.from(drawn.slice(6))]);
      }
    }),
  );
});

test("the later track wins, but a recording section neither plays nor masks", () => {
  const show = showOf(
    [at(9, 1), at(2, 2)],
    [at(9, 3), at(2, 40, { isRecording: true }), at(5, 5, { isRecording: true })],
  );
  const player = new CurvePlayer(show);
  expect([...player.ids]).toEqual([2, 9]);
  expect([...player.sample(0).positionsCm]).toEqual([0, 0, 2, 0, 0, 3]);
  expect(player.isOpenEnded).toBe(true);
  expect(showFacts(show)).toEqual({ droneCount: 3, durationS: 40 });
});

test("an empty section is a white light at the origin, with no attitude", () => {
  const player = new CurvePlayer(showOf([], [{ droneId: 0 }]));
  expect(Object.values(player.sample(3)).map((column) => [...column])).toEqual([[0, 0, 0], [], [255, 255, 255, 255]]);
  expect([player.durationS, player.isOpenEnded]).toEqual([0, false]);
});
