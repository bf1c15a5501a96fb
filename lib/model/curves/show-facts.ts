import { CURVES } from "#contract/limits/show-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { CurveShow, SectionPack } from "./section-pack.ts";
import { FIRST_LED } from "./segment.ts";

/** Cached per pack, since an edit leaves most packs unchanged. */
const knownEndsS = new WeakMap<SectionPack, Float64Array>();

/** Counts every section, playing or not. The show ends at its last key, ignoring LED keys if `endsWithFlight`. */
export function showFacts(show: CurveShow): { droneCount: number; durationS: number } {
  const isSeen = new Uint8Array(MAX_DRONES);
  let droneCount = 0;
  let durationS = 0;
  for (const track of show.tracks) {
    for (const { droneId, pack, index } of track.sections) {
      droneCount += 1 - isSeen[droneId];
      isSeen[droneId] = 1;
      durationS = Math.max(durationS, sectionEndsS(pack)[index * 2 + (show.endsWithFlight ? 1 : 0)]);
    }
  }
  return { droneCount, durationS };
}

/** Two numbers per section: the time of its last key, and of its last non-LED key. */
function sectionEndsS(pack: SectionPack): Float64Array {
  const known = knownEndsS.get(pack);
  if (known) return known;
  const { keyStarts, timesS } = pack;
  const endsS = new Float64Array((2 * (keyStarts.length - 1)) / CURVES.length);
  for (let slot = 0; slot < keyStarts.length - 1; slot++) {
    if (keyStarts[slot + 1] === keyStarts[slot]) continue;
    const at = 2 * Math.floor(slot / CURVES.length);
    endsS[at] = Math.max(endsS[at], timesS[keyStarts[slot + 1] - 1]);
    if (slot % CURVES.length < FIRST_LED) endsS[at + 1] = endsS[at];
  }
  knownEndsS.set(pack, endsS);
  return endsS;
}
