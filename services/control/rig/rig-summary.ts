// A rig as the API gives it, with the faults of its patch.
import type { RigFixture, RigProfile, RigSummary } from "#contract/api/rig-schemas.ts";
import { someOf } from "#contract/messages/general.ts";
import { rigMessages } from "#contract/messages/rig.ts";
import type { rigFileMessages } from "#contract/messages/rig-files.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { BUILT_IN_PROFILES } from "#model/lighting/built-in-profiles.ts";
import type { Profile } from "#model/lighting/profile.ts";
import { type Fixture, UNIVERSE_SLOTS } from "#model/lighting/rig.ts";
import { stageFromRig } from "#model/lighting/transform.ts";
import { aimFromAxes } from "./aim.ts";
import { footprintsOf, totalSlots } from "./rig-edits.ts";
import type { PlacedRig } from "./rig-store.ts";

const NAMES_SHOWN = 6;
/** What a file's notes say of the patch, which `patchNotes` says as it is now. */
const PATCH_CODES = new Set<string>([
  "rigProfileUnnamed",
  "rigProfileIsStub",
  "rigFixturesUnpatched",
  "rigFixturesOverrun",
] satisfies Array<keyof typeof rigFileMessages>);

export function summariseRig(placed: PlacedRig): RigSummary {
  const { id, rig, placement } = placed;
  const fixtures = rig.fixtures.map((fixture) => rowOf(placed, fixture));
  for (const fixture of overlapping(fixtures)) fixture.faults.push("overlap");
  const used = new Set(fixtures.map(({ profile }) => profile));
  return {
    ...{ id, fixtures, placement: id ? placement : null },
    profiles: [...rig.profiles, ...BUILT_IN_PROFILES.filter(({ name }) => used.has(name))].map(profileRow),
    builtInProfiles: BUILT_IN_PROFILES.map(profileRow),
    ...warningFields([...patchNotes(fixtures), ...rig.notes.filter((note) => stillHolds(note, fixtures))]),
  };
}

/** The notes about one fixture, which name those that it shares slots with. */
export function fixtureNotes({ fixtures }: RigSummary, fixture: RigFixture): CodedMessage[] {
  const others = fixtures.filter((other) => other !== fixture && overlapping([fixture, other]).size > 0);
  return patchNotes([fixture], others.length > 0 ? [fixture, ...others] : []);
}

function stillHolds({ code, params }: CodedMessage, fixtures: RigFixture[]): boolean {
  if (code !== "rigProfileUnread" && code !== "rigModeAbsent") return !PATCH_CODES.has(code);
  return withFault(fixtures, "noProfile").some(({ profile }) => profile === params.profile);
}

function rowOf({ rig, placement }: PlacedRig, fixture: Fixture): RigFixture {
  const { id, name, number, profile, mode, addresses, transform } = fixture;
  const footprints = footprintsOf(rig, fixture);
  const breaks = (footprints?.length ? footprints : [footprints ? 0 : null]).map((slots, at) => ({
    ...(addresses[at] ?? { universe: null, address: null }),
    slots,
  }));
  const faults: RigFixture["faults"] = [];
  if (!footprints) faults.push("noProfile");
  else if (rig.profiles.find((one) => one.name === profile)?.isStub) faults.push("stub");
  if (breaks.some(({ address, slots }) => address === null && slots !== 0)) faults.push("unpatched");
  if (breaks.some(({ address, slots }) => address && address + (slots ?? 1) - 1 > UNIVERSE_SLOTS))
    faults.push("pastEnd");
  const [{ universe, address }] = breaks;
  const [x, y, z] = Object.values(stageFromRig(transform, placement)).map((cm) => Math.round(cm * 100) / 100);
  const aim = aimFromAxes(transform, placement);
  return { id, name, number, profile, mode, universe, address, breaks, faults, positionCm: { x, y, z }, aim };
}

function overlapping(fixtures: RigFixture[]): Set<RigFixture> {
  const spans = fixtures.flatMap((fixture) =>
    fixture.breaks.flatMap(({ universe, address, slots }) => {
      if (universe === null || address === null || slots === 0) return [];
      const base = universe * UNIVERSE_SLOTS;
      return { fixture, first: base + address, last: base + Math.min(UNIVERSE_SLOTS, address + (slots ?? 1) - 1) };
    }),
  );
  const found = new Set<RigFixture>();
  let furthest: (typeof spans)[number] | undefined;
  for (const span of spans.sort((a, b) => a.first - b.first)) {
    if (furthest && span.first <= furthest.last && span.fixture !== furthest.fixture) {
      found.add(span.fixture).add(furthest.fixture);
    }
    if (!furthest || span.last > furthest.last) furthest = span;
  }
  return found;
}

function patchNotes(fixtures: RigFixture[], sharing = withFault(fixtures, "overlap")): CodedMessage[] {
  const named = (some: RigFixture[]) => {
    const names = some.map(({ name, universe, address }) => (universe ? `${name} (${universe}.${address})` : name));
    return { count: some.length, fixtures: someOf(names, NAMES_SHOWN) };
  };
  const unusable = [...withFault(fixtures, "noProfile"), ...withFault(fixtures, "stub")];
  const profiles = someOf([...new Set(unusable.map(({ profile }) => profile || "—"))]);
  return [
    rigMessages.fixturesOverlap(named(sharing)),
    rigMessages.fixturesPastEnd(named(withFault(fixtures, "pastEnd"))),
    rigMessages.fixturesUnpatched({ count: withFault(fixtures, "unpatched").length }),
    rigMessages.fixturesWithoutProfile({ count: unusable.length, profiles }),
  ].filter(({ params }) => params.count !== 0);
}

function withFault(fixtures: RigFixture[], fault: RigFixture["faults"][number]): RigFixture[] {
  return fixtures.filter(({ faults }) => faults.includes(fault));
}

function profileRow({ name, manufacturer, isStub, modes }: Profile): RigProfile {
  const footprints = modes.map((mode) => totalSlots(mode.footprints));
  return { name, manufacturer, isStub, modes: modes.map((mode) => mode.name), footprints };
}
