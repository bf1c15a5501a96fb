// Reads the indexes of the recordings that stations review, away from the thread that keeps the show clock.
import { stat } from "node:fs/promises";
import type { FlightOutline, OutlineQuery } from "#contract/api/outline-schemas.ts";
import { Mutex } from "#core/time/mutex.ts";
import { unreadable } from "#formats/recording/format.ts";
import { type FileIndex, readIndex } from "#formats/recording/read-index.ts";
import { withFile } from "#formats/recording/recording-file.ts";
import { outlineOfIndex } from "#formats/recording/review/flight-outline.ts";
import { readFencesAndPlan } from "#formats/recording/setup/read-setup.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

const MOST_KEPT = 8;

interface Known extends Pick<FlightOutline, "periods" | "plan"> {
  index: FileIndex;
}

const mutex = new Mutex();
/** By edition, the least recently used first. No file stays open, so any of them can be deleted or replaced. */
const kept = new Map<string, Known>();

export const outlineCalls = exposeCalls({
  /** As JSON. */
  outline: (path: string, about: Pick<FlightOutline, "edition" | "isGrowing">, query: OutlineQuery) =>
    mutex.run(async () => {
      const { index, periods, plan } = await knownOf(path, about.edition).catch((error: unknown) =>
        Promise.reject(unreadable(path, error)),
      );
      const sent = query.edition === about.edition ? query : { chunks: 0, attachments: 0 };
      const outline: FlightOutline = { ...about, ...outlineOfIndex(index, sent), periods, plan };
      return new TextEncoder().encode(JSON.stringify(outline));
    }),
});

async function knownOf(path: string, edition: string): Promise<Known> {
  let known = kept.get(edition);
  kept.delete(edition);
  if (!known || known.index.fileBytes !== (await stat(path)).size) {
    const unfinished = known?.index.unfinished;
    known = await withFile(path, async (file) => {
      const index = await readIndex(file, unfinished);
      return { index, ...(await readFencesAndPlan(file, index)) };
    });
  }
  kept.set(edition, known);
  if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  return known;
}
