// The JSON of `/rig`: the site's stage lighting. Positions and bearings are the stage's, wherever the rig is placed.

import { z } from "zod";
import { coordinateCm, integerFrom, numberFrom } from "./field-schemas.ts";
import { warningSchemas } from "./message-schemas.ts";
import { name } from "./show-schemas.ts";

const MOST_IN_ROW = 500;

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const pointCm = z.strictObject({ x: coordinateCm, y: coordinateCm, z: coordinateCm });
const bearingDeg = numberFrom(-360, 360).describe("Clockwise from north");
const universe = integerFrom(1, 63_999);
const address = integerFrom(1, 512);
const profile = z.string({ error: "Give the name of a profile" });
const mode = z.string({ error: "Give the name of a mode" });
const fixtureIds = z
  .array(z.string({ error: "Give a fixture's id" }), { error: "Give a list" })
  .min(1, "Give at least 1");

const aim = z
  .strictObject({ bearingDeg, pitchDeg: numberFrom(-90, 90).describe("-90 hangs, and 90 stands") })
  .describe("Where it shines with pan and tilt at 0");
export type FixtureAim = z.infer<typeof aim>;

const rigFixture = z.object({
  id: z.string(),
  name: z.string(),
  number: z.string().describe("What the desk calls it. It may be empty"),
  profile: z.string(),
  mode: z.string(),
  universe: z.int().nullable().describe("Null while it is not patched"),
  address: z.int().nullable(),
  breaks: z
    .array(z.object({ universe: z.int().nullable(), address: z.int().nullable(), slots: z.int().nullable() }))
    .describe("Each of its addresses, the first included. Most modes have one"),
  faults: z.array(z.enum(["noProfile", "stub", "unpatched", "pastEnd", "overlap"])),
  positionCm: point,
  aim,
});
export type RigFixture = z.infer<typeof rigFixture>;

const rigProfile = z.object({
  name: z.string(),
  manufacturer: z.string(),
  isStub: z.boolean().describe("It does not say what its channels do"),
  modes: z.array(z.string()),
  footprints: z.array(z.int()).describe("How many slots each mode takes"),
});
export type RigProfile = z.infer<typeof rigProfile>;

export const rigSummary = z.object({
  id: z.string().nullable().describe("The hash of its content. Null while the site has no rig"),
  placement: z.object({ positionCm: point, bearingDeg }).nullable(),
  fixtures: z.array(rigFixture),
  profiles: z.array(rigProfile),
  builtInProfiles: z.array(rigProfile).describe("These need no file"),
  ...warningSchemas("Faults of the patch, and then what its files had that could not be read"),
});
export type RigSummary = z.infer<typeof rigSummary>;

export const changedFixture = rigFixture.extend(warningSchemas("Faults of its patch"));

const level = z.number().nullable();
export const rigState = z.object({
  source: z.enum(["desk", "dmxTake", "recording"]).nullable().describe("Where the levels come from"),
  fixtures: z.array(
    z.object({
      id: z.string(),
      intensity: level,
      color: z.object({ r: z.number(), g: z.number(), b: z.number() }).nullable(),
      panDeg: level,
      tiltDeg: level,
      beamDeg: level,
    }),
  ),
});
export type RigState = z.infer<typeof rigState>;
export type FixtureState = RigState["fixtures"][number];

export const rigImportOptions = z.object({
  filename: z.string({ error: "Give one name" }).optional().describe("What messages call it"),
});

export const rigPlacement = z.strictObject({ positionCm: pointCm, bearingDeg }).partial();

export const fixtureChange = z
  .strictObject({
    universe: universe.nullable().describe("Null unpatches it"),
    address: address.nullable(),
    dmxBreak: integerFrom(1, 64).describe("Which of its addresses to change, where its mode has several"),
    profile,
    mode,
    name,
    positionCm: pointCm,
    aim,
  })
  .partial();
export type FixtureChange = z.infer<typeof fixtureChange>;

export const newFixtures = z.strictObject({
  profile,
  mode: mode.optional().describe("Its first, unless given"),
  name: name.optional().describe("Each is numbered after it"),
  count: integerFrom(1, MOST_IN_ROW).default(1),
  positionCm: pointCm.optional().describe("Of the first. The rig's origin, unless given"),
  stepCm: pointCm.default({ x: 0, y: 100, z: 0 }).describe("From each to the next"),
  aim: aim.default({ bearingDeg: 0, pitchDeg: 90 }),
  universe: universe.optional(),
  address: address.optional().describe("Of the first. The others follow it"),
});
export type NewFixtures = z.infer<typeof newFixtures>;

export const fixtureRun = z.strictObject({ fixtureIds, universe, address });
export const fixtureChoice = z.strictObject({ fixtureIds });
export const profileChoice = z.strictObject({ profile });

export const profileReplacement = z.strictObject({
  replaces: profile.describe("The profile that the fixtures have now"),
  profile,
  mode: mode.optional(),
});
