// MIDI timecode. Its numbers are plain binary, and its rate codes are those of Art-Net.
import { frameLengthS, isInRange, secondsOf, TIMECODE_RATES, type Timecode } from "#core/time/timecode.ts";
import { framesBetween, type TimecodeReading, timeOfDayS } from "./reading.ts";

const QUARTER_FRAME = 0xf1;
/** Null is any byte: the device, and the label's four. */
const FULL_FRAME = [0xf0, 0x7f, null, 0x01, 0x01, null, null, null, null, 0xf7];
const PIECES = 8;
/** The eight pieces take two frames, and name the instant of the first. */
const RUN_FRAMES = 2;
const LAST_PIECE_FRAMES = 1.75;
/** Pieces are about 10 ms apart. */
const LONGEST_GAP_MS = 100;

/**
 * Turns MIDI messages into readings. A run of eight quarter frames is believed only if it follows from the run before:
 * some senders change the minute in the middle of one. A full frame means "go here", and is believed at once.
 */
export class MtcReader {
  #pieces: { number: number; data: number }[] = [];
  #pieceAtMs = Number.NEGATIVE_INFINITY;
  #previous: Timecode | undefined;

  /** Takes one whole message, as Web MIDI gives them. Any other kind is ignored. */
  push(message: Uint8Array, atMs: number): TimecodeReading | undefined {
    if (message.length === 2 && message[0] === QUARTER_FRAME) return this.#readPiece(message[1], atMs);
    const isFullFrame =
      message.length === FULL_FRAME.length && FULL_FRAME.every((byte, at) => byte === null || byte === message[at]);
    const timecode = isFullFrame ? timecodeOf([...message.subarray(5, 9)]) : undefined;
    if (!timecode) return undefined;
    this.#pieces = [];
    this.#previous = undefined;
    return { timeS: secondsOf(timecode), rate: timecode.rate, motion: "parked", atMs };
  }

  #readPiece(byte: number, atMs: number): TimecodeReading | undefined {
    const kept = atMs - this.#pieceAtMs > LONGEST_GAP_MS ? [] : this.#pieces.slice(1 - PIECES);
    const pieces = [...kept, { number: byte >> 4, data: byte & 0xf }];
    this.#pieces = pieces;
    this.#pieceAtMs = atMs;
    const direction = pieces[0].number === 0 ? 1 : -1;
    const inOrder = direction === 1 ? pieces : pieces.toReversed();
    if (pieces.length < PIECES || inOrder.some(({ number }, index) => number !== index)) return undefined;

    const timecode = timecodeOf([6, 4, 2, 0].map((low) => inOrder[low].data + 16 * inOrder[low + 1].data));
    const previous = this.#previous;
    this.#previous = timecode;
    if (!timecode || previous?.rate !== timecode.rate) return undefined;
    const { rate } = timecode;
    if (framesBetween(secondsOf(previous), secondsOf(timecode), rate) !== direction * RUN_FRAMES) return undefined;
    const timeS = timeOfDayS(secondsOf(timecode) + direction * LAST_PIECE_FRAMES * frameLengthS(rate), rate);
    return { timeS, rate, motion: direction === 1 ? "running" : "winding", atMs };
  }
}

/** The bits above each number are reserved, but for the rate above the hours. */
function timecodeOf([hours, minutes, seconds, frames]: number[]): Timecode | undefined {
  const rate = TIMECODE_RATES[(hours >> 5) & 3];
  const timecode = { hours: hours & 31, minutes: minutes & 63, seconds: seconds & 63, frames: frames & 31, rate };
  return isInRange(timecode) ? timecode : undefined;
}
