import { MOST_WATCHED_ATTITUDES } from "#contract/stream/attitudes.ts";
import { bytesOf, sameElements } from "#core/drones/columns.ts";
import type { SwarmFrame } from "#proto";
import { encodeMessage } from "./messages.ts";

export type AttitudeColumns = Pick<SwarmFrame, "attitudeIds" | "attitudesDeg">;

const ID_BYTES = 2;
const ATTITUDE_BYTES = 12;
const MAX_ID = 0xffff;

/** The drones whose attitudes one station has asked for, and what it was last told of them. */
export class AttitudeWatch {
  readonly #ids: Uint16Array;
  #lastSent: Uint8Array | undefined;

  constructor(ids: number[]) {
    const known = [...new Set(ids)].filter((id) => id <= MAX_ID);
    this.#ids = Uint16Array.from(known.slice(0, MOST_WATCHED_ATTITUDES)).sort();
  }

  /** The message to send, unless it would say the same as the last. */
  messageIfChanged({ attitudeIds, attitudesDeg }: AttitudeColumns, timeMs: number): Uint8Array | undefined {
    const ids = this.#ids;
    const picked = new Uint8Array(ids.length * ATTITUDE_BYTES);
    for (let index = 0; index < ids.length; index++) {
      const at = rowInBytes(ids[index], attitudeIds) * ATTITUDE_BYTES;
      if (at >= 0) picked.set(attitudesDeg.subarray(at, at + ATTITUDE_BYTES), index * ATTITUDE_BYTES);
    }
    if (this.#lastSent && sameElements(this.#lastSent, picked)) return undefined;
    this.#lastSent = picked;
    return encodeMessage({ timeMs, body: { case: "attitudes", value: { ids: bytesOf(ids), attitudesDeg: picked } } });
  }
}

/** A binary search on the unaligned bytes: aligning them would copy the whole column. */
function rowInBytes(id: number, column: Uint8Array): number {
  let low = 0;
  let high = Math.floor(column.length / ID_BYTES) - 1;
  while (low <= high) {
    const row = (low + high) >>> 1;
    const found = column[row * ID_BYTES] | (column[row * ID_BYTES + 1] << 8);
    if (found === id) return row;
    if (found < id) low = row + 1;
    else high = row - 1;
  }
  return -1;
}
