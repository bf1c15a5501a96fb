// Format 1 had no sample times, omissions or setup. Its frames are those of format 2 without the times.
import { type Contents, CUT_SHORT } from "./format.ts";

const ENDED_EARLY = /^It (was recovered after an interruption|stopped early|stopped at the greatest length)/;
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
