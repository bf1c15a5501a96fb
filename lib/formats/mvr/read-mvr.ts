import { quote } from "#contract/api/validation-issues.ts";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import { BUILT_IN_PROFILES } from "#model/lighting/built-in-profiles.ts";
import type { Profile } from "#model/lighting/profile.ts";
import { type Fixture, modeOf, type Rig, type SceneryPiece, UNIVERSE_SLOTS } from "#model/lighting/rig.ts";
import { memorySource } from "../files/byte-source.ts";
import type { Entry } from "../files/file-set.ts";
import { ImportError } from "../files/import-error.ts";
import { Archive } from "../gdtf/archive.ts";
import { type ImportJob, reasonOfLoss } from "../gdtf/import-job.ts";
import { readGdtf } from "../gdtf/read-gdtf.ts";
import { readMesh } from "../gdtf/read-mesh.ts";
import { describedPieces } from "./described-pieces.ts";
import { fixtureOf } from "./fixtures.ts";
import { flattenScene, type PlacedFixture } from "./scene.ts";

/** Its meshes and notes go to the archive's job. Throws an `ImportError`. */
export async function readMvr(archive: Archive, description: Entry): Promise<Rig> {
  const { job } = archive;
  const document = await archive.readXml(description);
  const [scene] = document.all("GeneralSceneDescription", "Scene");
  if (!scene) throw document.error(messages.rigFileLacks({ name: "Scene" }));
  const { fixtures: placed, pieces, described } = flattenScene(scene, job);

  const profileOf = await readProfiles(archive, placed);
  const profiles = [...new Set(profileOf.values())].filter((profile) => typeof profile !== "string");
  const uniqueId = uniqueNames([], (id, copy) => `${id}-${copy}`);
  const fixtures = placed.map((each) => {
    const fixture = fixtureOf(each, profileOf.get(each) ?? "", job);
    // An id goes into a URL's path.
    return { ...fixture, id: uniqueId(/^[\w{}-]{1,64}$/.test(fixture.id) ? fixture.id : "fixture") };
  });
  noteDarkFixtures(fixtures, profiles, job);

  const scenery: SceneryPiece[] = [];
  // A name with no extension is a 3DS file's.
  const entryOf = (file: string) => archive.find(file, `${file}.3ds`, `${file}.glb`) ?? file;
  for (const [entry, uses] of groupBy(pieces, ({ file }) => entryOf(file))) {
    try {
      if (typeof entry === "string") throw new ImportError(entry, messages.rigFileAbsent());
      const triangles = await readMesh(archive, entry);
      if (triangles.indices.length === 0) continue;
      job.spend("drawnTriangles", (uses.length * triangles.indices.length) / 3);
      const mesh = job.addMesh(triangles);
      for (const { kind, transform } of uses) scenery.push({ kind, mesh, transform });
    } catch (error) {
      archive.noteLostMesh(error);
    }
  }
  for (const [entry, uses] of groupBy(described, ({ file }) => profileEntry(archive, file))) {
    try {
      if (typeof entry === "string") throw new ImportError(entry, messages.rigFileAbsent());
      for (const piece of await describedPieces(archive, entry, uses)) scenery.push(piece);
    } catch (error) {
      archive.noteLostMesh(error);
    }
  }
  if (fixtures.length + scenery.length === 0)
    throw new ImportError(archive.name, job.notes[0] ?? messages.rigFileEmpty());
  return { profiles, fixtures, scenery };
}

/** The name alone, if there is no such file. Some writers leave off the extension. */
function profileEntry(archive: Archive, spec: string): Entry | string {
  return archive.find(`${spec}.gdtf`, spec) ?? spec;
}

/** Each fixture's profile, or only its name if it could not be read. */
async function readProfiles(
  archive: Archive,
  fixtures: PlacedFixture[],
): Promise<Map<PlacedFixture, Profile | string>> {
  const { job } = archive;
  const profileOf = new Map<PlacedFixture, Profile | string>();
  const uniqueName = uniqueNames(
    BUILT_IN_PROFILES.map(({ name }) => name),
    (name, copy) => `${name} (${copy})`,
  );
  const byEntry = groupBy(fixtures, ({ element }) => profileEntry(archive, element.child("GDTFSpec")?.text ?? ""));
  byEntry.delete("");
  for (const [entry, users] of byEntry) {
    const file = typeof entry === "string" ? entry : entry.name;
    let profile: Profile | string;
    try {
      if (typeof entry === "string") throw new ImportError(file, messages.rigFileAbsent());
      const bytes = await archive.read(entry, RIG_LIMITS.fileBytes);
      const read = await readGdtf(await Archive.open(file, memorySource(bytes), job));
      profile = { ...read, name: uniqueName(read.name) };
      if (profile.isStub) job.note(messages.rigProfileIsStub({ profile: profile.name }));
    } catch (error) {
      profile = uniqueName(file.replace(/\.gdtf$/i, ""));
      job.note(messages.rigProfileUnread({ profile, count: users.length, reason: reasonOfLoss(error) }));
    }
    for (const user of users) profileOf.set(user, profile);
  }
  return profileOf;
}

function noteDarkFixtures(fixtures: Fixture[], profiles: Profile[], job: ImportJob): void {
  const footprintsOf = (fixture: Fixture) => modeOf(profiles, fixture)?.footprints;
  const troubles = [
    [messages.rigProfileUnnamed, ({ profile }: Fixture) => profile === ""],
    [
      messages.rigFixturesUnpatched,
      (fixture: Fixture) => (footprintsOf(fixture) ?? [0]).some((_, index) => !fixture.addresses[index]),
    ],
    [
      messages.rigFixturesOverrun,
      (fixture: Fixture) =>
        footprintsOf(fixture)?.some(
          (slots, index) => (fixture.addresses[index]?.address ?? 1) + slots - 1 > UNIVERSE_SLOTS,
        ),
    ],
  ] as const;
  for (const [message, applies] of troubles) {
    const found = fixtures.filter(applies);
    const names = [...new Set(found.map(({ name, number, id }) => `${name} ${number}`.trim() || id))];
    if (found.length > 0) job.note(message({ count: found.length, ...listParams("names", names, 5) }));
  }
  const read = new Set(profiles.map(({ name }) => name));
  const modeless = fixtures.filter((fixture) => read.has(fixture.profile) && !footprintsOf(fixture));
  for (const group of groupBy(modeless, ({ profile, mode }) => `${profile}\n${mode}`).values()) {
    job.note(messages.rigModeAbsent({ profile: group[0].profile, mode: quote(group[0].mode), count: group.length }));
  }
}

/** Makes a function that gives each name back, numbered if it has been given before. */
function uniqueNames(taken: string[], numbered: (name: string, copy: number) => string): (name: string) => string {
  const copies = new Map(taken.map((name) => [name, 1]));
  return (name) => {
    let unique = name;
    while (copies.has(unique)) {
      const copy = (copies.get(name) ?? 1) + 1;
      copies.set(name, copy);
      unique = numbered(name, copy);
    }
    copies.set(unique, 1);
    return unique;
  };
}

/** `Map.groupBy`, which Node 20 lacks. */
function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
