import type { SectionRows } from "#contract/api/editing-schemas.ts";
import { keyRangeOf } from "#model/curves/pack-block.ts";
import type { Section } from "#model/curves/section-pack.ts";

const MAX_KEY_TIMES = 128;

/** What the timeline draws of a section. */
export function rowOf(section: Section): SectionRows["sections"][number] {
  const all = section.pack.timesS.slice(...keyRangeOf(section)).sort();
  let distinct = 0;
  for (const timeS of all) if (distinct === 0 || timeS !== all[distinct - 1]) all[distinct++] = timeS;
  const length = Math.min(distinct, MAX_KEY_TIMES);
  const stride = (distinct - 1) / Math.max(length - 1, 1);
  const keyTimesS = Array.from({ length }, (_, i) => all[Math.round(i * stride)]);
  return { droneId: section.droneId, isRecording: section.isRecording, keyCount: all.length, keyTimesS };
}
