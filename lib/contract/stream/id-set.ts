// A set of drone ids, or of rows, run-length coded: how many ids to skip, how many to take, and so on, each a LEB128 number.
import { MAX_DRONES } from "#core/drones/columns.ts";
import { ByteReader, writeVarint } from "./bytes.ts";

/** Every other id is the worst case, at a byte an id. */
const scratch = new Uint8Array(MAX_DRONES + 16);

/** `ids` ascend. */
export function packIdSet(ids: Uint16Array): Uint8Array {
  let end = 0;
  let nextId = 0;
  for (let start = 0; start < ids.length; ) {
    let stop = start + 1;
    while (stop < ids.length && ids[stop] === ids[stop - 1] + 1) stop++;
    end = writeVarint(scratch, end, ids[start] - nextId);
    end = writeVarint(scratch, end, stop - start);
    nextId = ids[stop - 1] + 1;
    start = stop;
  }
  return scratch.slice(0, end);
}

/** Fills `out`, and returns the part of it that holds the ids. */
export function unpackIdSet(bytes: Uint8Array, out: Uint16Array): Uint16Array {
  const reader = new ByteReader(bytes);
  let count = 0;
  let id = 0;
  while (!reader.isDone) {
    id += reader.varint();
    const stop = id + reader.varint();
    if (stop > MAX_DRONES) throw new RangeError("a frame names a drone above 65,535");
    while (id < stop) out[count++] = id++;
  }
  return out.subarray(0, count);
}
