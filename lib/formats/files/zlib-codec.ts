import { promisify } from "node:util";
import { constants, crc32, deflateRaw, deflateRawSync } from "node:zlib";
import type { ZipCodec } from "./zip-writer.ts";

const deflateInPool = promisify(deflateRaw);
/** Below this, the round trip to the thread pool costs more than the deflating. */
const SMALL_BYTES = 16_384;

/** Node's compression, for `writeZip`. */
export const zlibCodec: ZipCodec = {
  crc32,
  deflate(bytes, isLast) {
    const options = { finishFlush: isLast ? constants.Z_FINISH : constants.Z_SYNC_FLUSH };
    return bytes.length < SMALL_BYTES ? deflateRawSync(bytes, options) : deflateInPool(bytes, options);
  },
};
