// Changes to a rig's fixtures and profiles. Each returns a new list, or throws and changes nothing.
import { randomUUID } from "node:crypto";
import type { FixtureChange, NewFixtures } from "#contract/api/rig-schemas.ts";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { someOf } from "#contract/messages/general.ts";
import { rigMessages } from "#contract/messages/rig.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { BUILT_IN_PROFILES } from "#model/lighting/built-in-profiles.ts";
import type { Profile } from "#model/lighting/profile.ts";
import { type DmxAddress, type Fixture, modeOf, type Rig, UNIVERSE_SLOTS } from "#model/lighting/rig.ts";
import { type RigPlacement, rigFromStage } from "#model/lighting/transform.ts";
import { axesFromAim } from "./aim.ts";

const LAST_UNIVERSE = 63_999;

/** Slots at each of its addresses. Unset if its profile or mode is missing. */
export function footprintsOf(rig: Rig, fixture: Fixture): number[] | undefined {
  return modeOf(allProfiles(rig), fixture)?.footprints;
}

/** Edits are held to the limits of a file, since a larger profile can multiply what stations draw. */
export function checkRigSize(rig: Rig): void {
  const { fixtures, parts, items } = RIG_LIMITS;
  const profiles = allProfiles(rig);
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const partCount = sum(rig.fixtures.map((fixture) => modeOf(profiles, fixture)?.parts.length ?? 1));
  const itemCount = sum(
    rig.profiles.flatMap(({ modes }) => modes.map((mode) => mode.parts.length + mode.channels.length)),
  );
  if (rig.fixtures.length <= fixtures && partCount <= parts && itemCount <= items) return;
  throw new RequestFailure(409, rigMessages.rigFull({ fixtures, parts }));
}

export function changeFixture(rig: Rig, placement: RigPlacement, id: string, change: FixtureChange): Fixture[] {
  const { universe, address, dmxBreak, profile, mode, name, positionCm, aim } = change;
  let [fixture] = fixturesWithIds(rig, [id]);
  if (profile !== undefined || mode !== undefined) fixture = withProfile(rig, fixture, profile, mode);
  if (universe !== undefined || address !== undefined) {
    fixture = { ...fixture, addresses: readdressed(rig, fixture, { universe, address, dmxBreak }) };
  }
  const axes = aim ? axesFromAim(aim, placement) : fixture.transform.slice(0, 9);
  const originM = positionCm ? rigFromStage(positionCm, placement) : fixture.transform.slice(9);
  return replacing(rig, [{ ...fixture, name: name ?? fixture.name, transform: [...axes, ...originM] }]);
}

export function addFixtures(rig: Rig, placement: RigPlacement, row: NewFixtures): Fixture[] {
  const { count, stepCm, aim, universe, address, positionCm: firstCm = placement.positionCm } = row;
  const profile = profileNamed(rig, row.profile);
  const mode = modeNamed(profile, row.mode ?? profile.modes[0]?.name);
  const added = unusedNames(rig, row.name ?? profile.name, count).map((name, index): Fixture => {
    const [x, y, z] = (["x", "y", "z"] as const).map((axis) => firstCm[axis] + stepCm[axis] * index);
    const transform = [...axesFromAim(aim, placement), ...rigFromStage({ x, y, z }, placement)];
    return { id: randomUUID(), name, number: "", profile: profile.name, mode, addresses: [], transform };
  });
  if (universe === undefined && address === undefined) return [...rig.fixtures, ...added];
  return [...rig.fixtures, ...inSequence(rig, added, bothGiven(universe, address))];
}

export function deleteFixtures(rig: Rig, ids: string[]): Fixture[] {
  const deleted = new Set(fixturesWithIds(rig, ids));
  return rig.fixtures.filter((fixture) => !deleted.has(fixture));
}

export function patchRun(rig: Rig, ids: string[], start: DmxAddress): Fixture[] {
  return replacing(rig, inSequence(rig, fixturesWithIds(rig, ids), start));
}

export function replaceProfile(rig: Rig, replaces: string, profile: string, mode?: string): Fixture[] {
  const users = rig.fixtures.filter((fixture) => fixture.profile === replaces);
  if (users.length === 0) throw new RequestFailure(404, rigMessages.profileNotInUse({ profile: replaces }));
  const changed = users.map((fixture) => withProfile(rig, fixture, profile, mode));
  return replacing(rig, changed);
}

export function deleteProfile({ profiles, fixtures }: Rig, profile: string): Profile[] {
  const count = fixtures.filter((fixture) => fixture.profile === profile).length;
  if (count > 0) throw new RequestFailure(409, rigMessages.profileInUse({ profile, count }));
  const kept = profiles.filter(({ name }) => name !== profile);
  if (kept.length === profiles.length) throw new RequestFailure(404, rigMessages.profileNotImported({ profile }));
  return kept;
}

export function meshIdsOf({ profiles, scenery }: Rig): Set<string> {
  const parts = profiles.flatMap(({ modes }) => modes.flatMap((mode) => mode.parts));
  return new Set([...parts.flatMap(({ model }) => model?.mesh ?? []), ...scenery.map(({ mesh }) => mesh)]);
}

/** Unless a mode is given: the one of the same name, or else of the same footprint, or else the first. */
function withProfile(rig: Rig, fixture: Fixture, name = fixture.profile, given?: string): Fixture {
  const profile = profileNamed(rig, name);
  const footprints = footprintsOf(rig, fixture)?.join();
  const nearest =
    profile.modes.find((mode) => mode.name === fixture.mode) ??
    profile.modes.find((mode) => mode.footprints.join() === footprints) ??
    profile.modes.at(0);
  return { ...fixture, profile: name, mode: modeNamed(profile, given ?? nearest?.name) };
}

/** Without `dmxBreak`, further breaks follow the first, unless they were patched apart from it. */
function readdressed(rig: Rig, fixture: Fixture, change: FixtureChange): Fixture["addresses"] {
  const { universe, address, dmxBreak } = change;
  const footprints = footprintsOf(rig, fixture) ?? [0];
  const [count, at] = [Math.max(1, footprints.length), (dmxBreak ?? 1) - 1];
  if (at >= count) {
    throw new RequestFailure(400, rigMessages.noSuchDmxBreak({ fixture: fixture.name, count }), { field: "dmxBreak" });
  }
  const held = Array.from(
    { length: Math.max(count, fixture.addresses.length) },
    (_, at) => fixture.addresses[at] ?? null,
  );
  if (universe === null || address === null) return dmxBreak ? held.with(at, null) : [];
  const start = bothGiven(universe ?? held[at]?.universe, address ?? held[at]?.address);
  const [first] = held;
  const wasInOneBlock = laidOut(footprints, first ?? start).every(
    (place, at) => !held[at] || (first && held[at].universe === place.universe && held[at].address === place.address),
  );
  const moved = dmxBreak || !wasInOneBlock ? [footprints[at] ?? 0] : footprints;
  checkFits(fixture, moved, start);
  return held.toSpliced(at, moved.length, ...laidOut(moved, start));
}

/** A fixture that would run past the end of a universe begins the next, as a desk patches it. */
function inSequence(rig: Rig, fixtures: Fixture[], start: DmxAddress): Fixture[] {
  let { universe, address } = start;
  return fixtures.map((fixture, index) => {
    const footprints = footprintsOf(rig, fixture);
    if (!footprints) throw new RequestFailure(409, rigMessages.footprintUnknown({ fixture: fixture.name }));
    const slots = totalSlots(footprints);
    if (index > 0 && address + Math.max(slots, 1) - 1 > UNIVERSE_SLOTS) [universe, address] = [universe + 1, 1];
    if (universe > LAST_UNIVERSE)
      throw new RequestFailure(400, rigMessages.runPastLastUniverse(), { field: "universe" });
    checkFits(fixture, footprints, { universe, address });
    const addresses = laidOut(footprints, { universe, address });
    address += slots;
    return { ...fixture, addresses };
  });
}

function laidOut(footprints: number[], { universe, address }: DmxAddress): DmxAddress[] {
  return footprints.map((_, at) => ({ universe, address: address + totalSlots(footprints.slice(0, at)) }));
}

function checkFits({ name: fixture }: Fixture, footprints: number[], { address }: DmxAddress): void {
  const slots = totalSlots(footprints);
  const highest = UNIVERSE_SLOTS - slots + 1;
  if (address <= highest) return;
  const reason =
    highest < 1
      ? rigMessages.fixtureSpansUniverses({ fixture, slots })
      : rigMessages.addressTooHigh({ fixture, slots, address, highest });
  throw new RequestFailure(400, reason, { field: "address" });
}

export function totalSlots(footprints: number[]): number {
  return footprints.reduce((sum, slots) => sum + slots, 0);
}

function bothGiven(universe: number | undefined, address: number | undefined): DmxAddress {
  if (universe !== undefined && address !== undefined) return { universe, address };
  throw new RequestFailure(400, rigMessages.patchNeedsBoth(), { field: address ? "universe" : "address" });
}

function allProfiles({ profiles }: Rig): Profile[] {
  return [...profiles, ...BUILT_IN_PROFILES];
}

function profileNamed(rig: Rig, name: string): Profile {
  const profile = allProfiles(rig).find((one) => one.name === name);
  if (profile) return profile;
  const profiles = someOf(allProfiles(rig).map((one) => one.name));
  throw new RequestFailure(400, rigMessages.noSuchProfile({ profile: name, profiles }), { field: "profile" });
}

function modeNamed({ name: profile, modes }: Profile, mode = ""): string {
  const names = modes.map(({ name }) => name);
  if (names.includes(mode)) return mode;
  throw new RequestFailure(400, rigMessages.noSuchProfileMode({ profile, mode, modes: someOf(names) }), {
    field: "mode",
  });
}

/** In the order given. Programs write a UUID in either case. */
export function fixturesWithIds({ fixtures }: Rig, ids: string[]): Fixture[] {
  const byId = new Map(fixtures.map((fixture) => [fixture.id.toLowerCase(), fixture]));
  for (const fixture of fixtures) byId.set(fixture.id, fixture);
  const found = ids.map((id) => {
    const fixture = byId.get(id) ?? byId.get(id.toLowerCase());
    if (!fixture) throw new RequestFailure(404, rigMessages.noSuchFixture({ id }));
    return fixture;
  });
  return [...new Set(found)];
}

function replacing({ fixtures }: Rig, changed: Fixture[]): Fixture[] {
  const byId = new Map(changed.map((fixture) => [fixture.id, fixture]));
  return fixtures.map((fixture) => byId.get(fixture.id) ?? fixture);
}

function unusedNames({ fixtures }: Rig, stem: string, count: number): string[] {
  const taken = new Set(fixtures.map(({ name }) => name));
  const names: string[] = [];
  for (let number = 1; names.length < count; number++) {
    if (!taken.has(`${stem} ${number}`)) names.push(`${stem} ${number}`);
  }
  return names;
}
