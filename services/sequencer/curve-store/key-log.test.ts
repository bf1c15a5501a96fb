import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { readSection } from "#formats/show-document/section-document.ts";
import { sectionDocumentOf } from "#model/curves/keys.ts";
import { extendLog, readLog, writeLog } from "./key-log.ts";

const folder = await mkdtemp(join(tmpdir(), "swarmstage-"));
afterAll(() => rm(folder, { recursive: true }));

const sectionOf = (droneId: number, variant: number) => {
  const keys = Array.from({ length: variant }, (_, i) => ({ timeS: i / 3, value: droneId + i }));
  const yaw = variant === 2 ? [{ timeS: 1, value: 9, interpolation: "smooth", inSlope: droneId }] : [];
  return readSection({ droneId, isRecording: variant === 1, curves: { x: keys, yaw, brightness: keys } }, "Track 0");
};
/** Tracks draw on the same objects, as a show's revisions do. */
const SECTIONS = [0, 1, 2, 3, 4].flatMap((droneId) => [0, 1, 2].map((variant) => sectionOf(droneId, variant)));
const track = fc.record({
  name: fc.string({ unit: "grapheme", maxLength: 3 }),
  sections: fc.uniqueArray(fc.constantFrom(...SECTIONS), { selector: ({ droneId }) => droneId, maxLength: 5 }),
});
const revisions = fc
  .array(track, { minLength: 1, maxLength: 4 })
  .chain((tracks) => fc.array(fc.array(fc.constantFrom(...tracks), { maxLength: 4 }), { minLength: 1, maxLength: 4 }));
const plain = (tracks) => tracks.map(({ name, sections }) => ({ name, sections: sections.map(sectionDocumentOf) }));

test("a log reads back as each of its revisions, whatever follows that revision", async () => {
  const path = join(folder, "keys.log");
  const property = fc.asyncProperty(revisions, async (all) => {
    const extents = [await writeLog(path, all[0])];
    for (let i = 1; i < all.length; i++) extents.push(await extendLog(path, extents[i - 1], all[i - 1], all[i]));
    for (const [i, extent] of extents.entries()) expect(plain(await readLog(path, extent))).toEqual(plain(all[i]));
  });
  await fc.assert(property, { numRuns: 60 });
});
