// The review index on disk: gzipped blocks, each of a few drones over a few steps, and at the end what describes them.
// It is open only while it is read or written.
import { closeSync, mkdirSync, openSync, readSync, statSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type { DroneSteps } from "#engines/review/drone-series.ts";
import { COLUMN_NAMES, emptyColumns, SPREAD_SIZE, type Step } from "#engines/review/steps.ts";
import { decodeSteps, encodeSteps } from "./step-codec.ts";

const BLOCK_ROWS = 32;
/** A segment's steps are held in memory until it is full: so many values of a column, and at most `steps`. */
const SEGMENT = { cells: 160_000, fewestSteps: 8, steps: 256 };
/** The offset of the description. */
const TRAILER_BYTES = 8;

interface Segment {
  first: number;
  steps: number;
  rows: number;
  /** Where its blocks begin and end: the fleet's spread, and then each `BLOCK_ROWS` drones. */
  edges: Float64Array;
}

/** The index is not what was written. It has to be built again. */
export class DamagedIndex extends Error {}

export class IndexFile {
  readonly stepS: number;
  readonly #path: string;
  readonly #segments: Segment[];
  /** By offset: the blocks that the disk did not take. */
  readonly #unwritten = new Map<number, Uint8Array>();
  #open: Step[] = [];
  #sizeBytes = 0;

  /** Empties the file. */
  static create(path: string, stepS: number): IndexFile {
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, "");
    } catch {
      // Its blocks stay in memory.
    }
    return new IndexFile(path, stepS, []);
  }

  /** Unset unless it was finished, with this `key`. */
  static open<Summary>(path: string, key: string): { file: IndexFile; summary: Summary } | undefined {
    try {
      const end = statSync(path).size - TRAILER_BYTES;
      const start = readRange(path, end, end + TRAILER_BYTES).readDoubleLE();
      const stored = deserialize(gunzipSync(readRange(path, start, end)));
      if (stored.key !== key) return undefined;
      return { file: new IndexFile(path, stored.stepS, stored.segments), summary: stored.summary };
    } catch {
      return undefined;
    }
  }

  private constructor(path: string, stepS: number, segments: Segment[]) {
    this.#path = path;
    this.stepS = stepS;
    this.#segments = segments;
  }

  add(step: Step): void {
    const steps = this.#open.push(step);
    const isFull = steps >= SEGMENT.fewestSteps && steps * step.columns.upM.length >= SEGMENT.cells;
    if (isFull || steps === SEGMENT.steps) this.#seal();
  }

  finish(key: string, summary: unknown): void {
    this.#seal();
    if (this.#unwritten.size > 0) return;
    const description = gzipSync(serialize({ key, stepS: this.stepS, segments: this.#segments, summary }), {
      level: 1,
    });
    const trailer = Buffer.alloc(TRAILER_BYTES);
    trailer.writeDoubleLE(this.#sizeBytes);
    this.#append([description, trailer]);
  }

  /** Whole segments, which cover the span. Throws a `DamagedIndex`. */
  read(row: number, fromS: number, toS: number): DroneSteps {
    const { stepS } = this;
    const covers = (first: number, steps: number): boolean => first * stepS <= toS && (first + steps) * stepS >= fromS;
    const segments = this.#segments.filter(({ first, steps }) => covers(first, steps));
    const open = this.#open.length > 0 && covers(this.#open[0].number, this.#open.length) ? this.#open : [];
    const first = segments.at(0)?.first ?? open.at(0)?.number ?? 0;
    const length = segments.reduce((sum, { steps }) => sum + steps, open.length);
    const [columns, spread] = [emptyColumns(length), new Float32Array(length * SPREAD_SIZE)];
    // Before it first appeared, a drone was silent.
    const before = (from: number, steps: number) => columns.ageS.fill(0, from - first, from - first + steps);
    for (const { edges, steps, rows, first: from } of segments) {
      spread.set(columnOf(Float32Array, this.#block(edges, 0)), (from - first) * SPREAD_SIZE);
      const [group, wanted] = [Math.floor(row / BLOCK_ROWS), row % BLOCK_ROWS];
      const shape = { steps, rows: Math.min(BLOCK_ROWS, rows - group * BLOCK_ROWS), wanted };
      if (row < rows) decodeSteps(this.#block(edges, 1 + group), shape, columns, from - first);
      else before(from, steps);
    }
    for (const step of open) {
      spread.set(step.spread, (step.number - first) * SPREAD_SIZE);
      if (row >= step.columns.upM.length) before(step.number, 1);
      else for (const name of COLUMN_NAMES) columns[name][step.number - first] = step.columns[name][row];
    }
    return { first, stepS, columns, spread };
  }

  #seal(): void {
    const steps = this.#open;
    if (steps.length === 0) return;
    this.#open = [];
    const rows = steps[steps.length - 1].columns.upM.length;
    const blocks = [packed(Buffer.concat(steps.map(({ spread }) => bytesOf(spread))))];
    for (let row = 0; row < rows; row += BLOCK_ROWS)
      blocks.push(packed(encodeSteps(steps, row, Math.min(BLOCK_ROWS, rows - row))));
    this.#segments.push({ first: steps[0].number, steps: steps.length, rows, edges: this.#append(blocks) });
  }

  /** Returns their edges. */
  #append(blocks: Uint8Array[]): Float64Array {
    const edges = new Float64Array(blocks.length + 1).fill(this.#sizeBytes);
    for (const [at, block] of blocks.entries()) edges[at + 1] = edges[at] + block.length;
    const bytes = Buffer.concat(blocks);
    this.#sizeBytes += bytes.length;
    if (this.#unwritten.size > 0 || !tryWrite(this.#path, bytes, edges[0])) {
      for (const [at, block] of blocks.entries()) this.#unwritten.set(edges[at], new Uint8Array(block));
    }
    return edges;
  }

  #block(edges: Float64Array, place: number): Uint8Array {
    try {
      return gunzipSync(this.#unwritten.get(edges[place]) ?? readRange(this.#path, edges[place], edges[place + 1]));
    } catch (cause) {
      throw new DamagedIndex(`${this.#path} is damaged.`, { cause });
    }
  }
}

/** Gzip's checksum is what tells damage. */
function packed(bytes: Uint8Array): Uint8Array {
  return gzipSync(bytes, { level: 1 });
}

function withFile<Result>(path: string, flags: string, use: (file: number) => Result): Result {
  const file = openSync(path, flags);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

function readRange(path: string, start: number, end: number): Buffer {
  if (!(start >= 0 && start <= end)) throw new RangeError(`${path} has no bytes from ${start} to ${end}.`);
  const bytes = Buffer.alloc(end - start);
  withFile(path, "r", (file) => readSync(file, bytes, 0, bytes.length, start));
  return bytes;
}

function tryWrite(path: string, bytes: Uint8Array, position: number): boolean {
  try {
    return withFile(path, "r+", (file) => writeSync(file, bytes, 0, bytes.length, position)) === bytes.length;
  } catch {
    return false;
  }
}
