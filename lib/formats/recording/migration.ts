// Format 1 had no sample times, omissions or setup. Its frames are those of format 2 without the times.
import { type Contents, CUT_SHORT, type RecordingIndex } from "./format.ts";

const ENDED_EARLY = /^It (was recovered after an interruption|stopped early|stopped at the greatest length)/;
/** An imported log always had one of these warnings. */
const IMPORTED = /^(The origin is the log's first|Local coordinates are taken)/;
const GAP = /^Frames are missing.* at ([\d.]+) s: /;

/** The description of a format 1 file in the present format. */
export function migratedFields(fields: Record<string, string>): Record<string, string> {
  return { ...fields, hasSampleTimes: "false", omissions: "[]" };
}

/** Format 1 told only in its warnings that it ended early, or that a gap follows its last frame. */
export function migratedOmissions({ warnings }: Contents, durationS: number): Contents["omissions"] {
  const isCutShort = warnings.some(
    ({ detail }) => ENDED_EARLY.test(detail) || GAP.exec(detail)?.[1] === durationS.toFixed(2),
  );
  return isCutShort ? [CUT_SHORT] : [];
}

/** Format 1 was dated only by its log times, and those of an imported log count from its import. */
export function startedAtMsOf({ contents, chunks }: RecordingIndex): number | undefined {
  if (contents.hasSampleTimes) return contents.startedAtMs;
  const isImported = contents.warnings.some(({ detail }) => IMPORTED.test(detail));
  return isImported || chunks.length === 0 ? undefined : Number(chunks[0].messageStartTime / 1_000_000n);
}
