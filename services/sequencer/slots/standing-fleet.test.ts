import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { bytesOf } from "#core/drones/columns.ts";
import { DronePresence, FleetSurveySchema } from "#proto";
import { standingFleetOf } from "./standing-fleet.ts";

const { ON_GROUND, AIRBORNE, UNPLACED, LOST } = DronePresence;
const surveyOf = (presences, upCm = 0, unknownLandedIds = []) =>
  create(FleetSurveySchema, {
    ids: bytesOf(Uint16Array.from(presences.keys())),
    presences: Uint8Array.from(presences),
    positionsCm: bytesOf(Float32Array.from(presences.flatMap((_, id) => [id * 200, 0, upCm]))),
    headingsDeg: bytesOf(new Float32Array(presences.length)),
    unknownLandedIds: bytesOf(Uint16Array.from(unknownLandedIds)),
  });

test("only aircraft that are heard and have a position are fitted to", () => {
  expect(standingFleetOf(surveyOf([LOST, ON_GROUND, UNPLACED]), 0)).toMatchObject({ ids: [1], unplacedIds: [0, 2] });
  expect(() => standingFleetOf(surveyOf([LOST, UNPLACED]), 0)).toThrow("No aircraft has a position");
});

test("a fleet is in the air by its own word, or else by its height above the show's ground", () => {
  expect(() => standingFleetOf(surveyOf([ON_GROUND, AIRBORNE]), 0)).toThrow("in the air: 1");
  expect(() => standingFleetOf(surveyOf([ON_GROUND, ON_GROUND], 2000, [0, 1]), 0)).toThrow("20 m above");
  expect(standingFleetOf(surveyOf([ON_GROUND, ON_GROUND], 2000, [0, 1]), 2000).ids).toEqual([0, 1]);
  expect(standingFleetOf(surveyOf([ON_GROUND, ON_GROUND], 2000), 0).ids).toEqual([0, 1]);
});
