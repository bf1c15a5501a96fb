import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { CURVES } from "#contract/limits/show-limits.ts";
import { playingSections } from "#model/curves/curve-player.ts";
import type { CurveShow, SectionPack } from "#model/curves/section-pack.ts";
import { FIRST_ANGLE } from "#model/curves/segment.ts";
import { showFacts } from "#model/curves/show-facts.ts";
import type { Motion } from "#model/shows/placement.ts";

const NUMBERS_PER_KEY = 5;
/** Stands for an automatic slope, since NaN has many patterns of bits. */
const AUTOMATIC = Number.POSITIVE_INFINITY;

/** SHA-256 of where each drone is when. Names, colours, attitudes, tracks and the packing of keys do not count. */
export function checksumOfCurves(show: CurveShow, motion: Motion = { turnDeg: 0, shiftCm: [0, 0, 0] }): string {
  const hash = createHash("sha256");
  const turnDeg = motion.turnDeg - 360 * Math.floor(motion.turnDeg / 360);
  hash.update(Float64Array.from([showFacts(show).durationS, turnDeg, ...motion.shiftCm], (number) => number + 0));
  let numbers = new Float64Array();
  for (const { droneId, pack, index } of playingSections(show)) {
    const starts = pack.keyStarts.subarray(index * CURVES.length, index * CURVES.length + FIRST_ANGLE + 1);
    const length = starts.length + (starts[FIRST_ANGLE] - starts[0]) * NUMBERS_PER_KEY;
    if (length > numbers.length) numbers = new Float64Array(length * 2);
    numbers[0] = droneId;
    for (let axis = 1; axis < starts.length; axis++) numbers[axis] = starts[axis] - starts[axis - 1];
    writeKeys(pack, starts[0], starts[FIRST_ANGLE], numbers.subarray(starts.length));
    hash.update(numbers.subarray(0, length));
  }
  return hash.digest("hex");
}

/** What `sha256sum` gives. */
export async function checksumOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Adding 0 turns −0, which JSON loses, into 0. */
function writeKeys(
  { timesS, values, interpolations, slopes }: SectionPack,
  start: number,
  end: number,
  to: Float64Array,
): void {
  for (let key = start, at = 0; key < end; key++) {
    to[at++] = timesS[key] + 0;
    to[at++] = values[key] + 0;
    to[at++] = interpolations[key];
    for (let side = key * 2; side < key * 2 + 2; side++) {
      to[at++] = slopes.length === 0 || Number.isNaN(slopes[side]) ? AUTOMATIC : slopes[side] + 0;
    }
  }
}
