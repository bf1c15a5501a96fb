// A telemetry log has no header. Each record is a big-endian u64 of microseconds, then one frame.
import { MAX_FRAME_BYTES, MavlinkFrame, startsFrame } from "./frame.ts";

const STAMP_BYTES = 8;
/** The longest record, and the next one up to its start byte. */
const LOOKAHEAD_BYTES = 2 * STAMP_BYTES + MAX_FRAME_BYTES + 1;
const PLAUSIBLE_STEP_US = 3 * 24 * 3600 * 1e6;

export interface TlogRecord {
  /** The logger's clock. It need not be a real date, and may stand still or go back. */
  timeUs: number;
  frame: Uint8Array;
}

/** Reads a log piece by piece, so that one of any size takes little memory. */
export class TlogReader {
  /** Records that were stepped over, for a bad checksum or flags that we do not know. */
  badRecords = 0;
  /** Bytes that belong to no whole record. */
  skippedBytes = 0;
  /** A frame with a good checksum was found at a record boundary, which identifies the file as a log. */
  isRecognised = false;

  readonly #frame = new MavlinkFrame();
  #rest = new Uint8Array();
  #isSearching = false;
  #lastTimeUs = Number.NaN;

  /** The records that this piece completes. The last few wait for the next piece, or for `end`. */
  push(piece: Uint8Array): TlogRecord[] {
    const bytes = new Uint8Array(this.#rest.length + piece.length);
    bytes.set(this.#rest);
    bytes.set(piece, this.#rest.length);
    this.#rest = bytes;
    return this.#readUpTo(bytes.length - LOOKAHEAD_BYTES);
  }

  end(): TlogRecord[] {
    return this.#readUpTo(this.#rest.length);
  }

  /** Steps by each frame's length: timestamps hold start bytes too, so searching for those would lose records. */
  #readUpTo(limit: number): TlogRecord[] {
    const bytes = this.#rest;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const records: TlogRecord[] = [];
    let offset = 0;
    while (offset < limit) {
      const status = this.#frame.read(bytes, offset + STAMP_BYTES);
      const isWhole = status !== "mavlinkNoFrame" && status !== "mavlinkTruncated";
      const timeUs = isWhole ? Number(view.getBigUint64(offset)) : Number.NaN;
      if (!isWhole || (status !== "checked" && !this.#isPlausible(timeUs))) {
        this.#isSearching = true;
        this.skippedBytes++;
        offset++;
        continue;
      }
      if (status === "checked" || status === "unknown") {
        records.push({ timeUs, frame: bytes.subarray(offset + STAMP_BYTES, this.#frame.end) });
        this.#lastTimeUs = timeUs;
      } else {
        this.badRecords++;
      }
      this.isRecognised ||= status === "checked" && !this.#isSearching;
      this.#isSearching = false;
      offset = this.#frame.end;
    }
    this.#rest = bytes.subarray(offset);
    return records;
  }

  /**
   * A plausibility test for a record whose checksum cannot be verified. After a clock jump, the next record must
   * confirm it.
   */
  #isPlausible(timeUs: number): boolean {
    if (Math.abs(timeUs - this.#lastTimeUs) <= PLAUSIBLE_STEP_US) return true;
    const { end } = this.#frame;
    return !this.#isSearching && (end === this.#rest.length || startsFrame(this.#rest, end + STAMP_BYTES));
  }
}

/** Recognises a log by its first bytes, whatever the file is called. */
export function looksLikeTlog(head: Uint8Array): boolean {
  const reader = new TlogReader();
  reader.push(head);
  reader.end();
  return reader.isRecognised;
}
