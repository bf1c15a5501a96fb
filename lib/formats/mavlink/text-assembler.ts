// STATUSTEXT. A long text comes in numbered chunks, any of which may be lost, repeated or out of order.
import { type TextSeverity, textSeverityOf } from "#contract/telemetry/texts.ts";
import type { MavlinkFrame } from "./frame.ts";

const AT = { severity: 0, text: 1, textId: 51, chunk: 53, end: 54 };
const CHUNK_BYTES = AT.textId - AT.text;
/** More than the longest text that is kept. */
const MAX_CHUNKS = 16;
/** A text's chunks are sent back to back, so one that has not come after this long is lost. */
export const CHUNK_WAIT_MS = 1000;
export const MAX_UNFINISHED = 8192;
/** How far behind a second link may be, and how soon one link may deliver a frame again. */
const COPY_WITHIN_MS = { otherLink: 30_000, sameLink: 5000 };
const MAX_REMEMBERED = 65_536;
const GAP = "…";

interface Unfinished {
  droneId: number;
  severity: number;
  /** By number, with holes. Bytes are held as Latin-1 strings, which compare and join cheaply. */
  chunks: Array<string | undefined>;
  /** Of all chunks. Unset until the last has come. */
  count: number | undefined;
  heardAtMs: number;
}

interface Delivery {
  sender: string;
  sequence: number;
  atMs: number;
}

type OnText = (droneId: number, severity: TextSeverity, text: string, nowMs: number) => void;

/** Puts the texts of all aircraft together, and gives each once. Its memory is bounded. */
export class TextAssembler {
  readonly #onText: OnText;
  /** By drone and text id, and not by link, so that one link can supply what another lost. */
  readonly #unfinished = new Map<number, Unfinished>();
  /** By drone and payload, in two generations, of which the older is dropped whole. */
  #deliveries = new Map<string, Delivery>();
  #olderDeliveries = new Map<string, Delivery>();
  #generationAtMs = 0;

  constructor(onText: OnText) {
    this.#onText = onText;
  }

  read(
    { payload, sequence }: Pick<MavlinkFrame, "payload" | "sequence">,
    droneId: number,
    sender: string,
    nowMs: number,
  ): void {
    const bytes = Buffer.from(payload.buffer, payload.byteOffset, AT.end).toString("latin1");
    const textId = payload.getUint16(AT.textId, true);
    if (this.#isCopy(`${droneId} ${bytes}`, textId !== 0, { sender, sequence, atMs: nowMs })) return;
    const severity = payload.getUint8(AT.severity);
    const [chunk] = bytes.slice(AT.text, AT.textId).split("\0", 1);
    if (textId === 0) {
      this.#onText(droneId, textSeverityOf(severity), decode(chunk), nowMs);
      return;
    }

    const number = payload.getUint8(AT.chunk);
    if (number >= MAX_CHUNKS) return;
    const key = (droneId << 16) | textId;
    // The id has been used again, as after a reboot.
    if ((this.#unfinished.get(key)?.chunks[number] ?? chunk) !== chunk) this.#finish(key, nowMs);
    const text = this.#unfinished.get(key) ?? this.#begin(key, droneId, severity, nowMs);
    text.chunks[number] = chunk;
    text.heardAtMs = nowMs;
    if (chunk.length < CHUNK_BYTES) text.count = number + 1;
    if (text.count !== undefined && !text.chunks.slice(0, text.count).includes(undefined)) this.#finish(key, nowMs);
  }

  /** Gives what there is of the texts whose other chunks have not come. Returns whether there were any. */
  expire(nowMs: number): boolean {
    const before = this.#unfinished.size;
    for (const [key, { heardAtMs }] of this.#unfinished) {
      if (nowMs - heardAtMs >= CHUNK_WAIT_MS) this.#finish(key, nowMs);
    }
    return this.#unfinished.size < before;
  }

  #begin(key: number, droneId: number, severity: number, nowMs: number): Unfinished {
    if (this.#unfinished.size >= MAX_UNFINISHED) {
      const [oldestKey] = this.#unfinished.keys();
      this.#finish(oldestKey, nowMs);
    }
    const text = { droneId, severity, chunks: [], count: undefined, heardAtMs: nowMs };
    this.#unfinished.set(key, text);
    return text;
  }

  #finish(key: number, nowMs: number): void {
    const text = this.#unfinished.get(key);
    this.#unfinished.delete(key);
    if (text) this.#onText(text.droneId, textSeverityOf(text.severity), join(text), nowMs);
  }

  /** An aircraft does say the same thing twice, but then over the same link, and under a new number. */
  #isCopy(key: string, isChunk: boolean, delivery: Delivery): boolean {
    const { sender, sequence, atMs } = delivery;
    const last = this.#deliveries.get(key) ?? this.#olderDeliveries.get(key);
    if (last) {
      const sinceMs = atMs - last.atMs;
      if (sender !== last.sender && sinceMs <= COPY_WITHIN_MS.otherLink) return true;
      if ((isChunk || sequence === last.sequence) && sinceMs <= COPY_WITHIN_MS.sameLink) return true;
    }
    if (this.#deliveries.size >= MAX_REMEMBERED / 2 || atMs - this.#generationAtMs > COPY_WITHIN_MS.otherLink) {
      [this.#olderDeliveries, this.#deliveries, this.#generationAtMs] = [this.#deliveries, new Map(), atMs];
    }
    this.#deliveries.set(key, delivery);
    return false;
  }
}

/** Joins bytes before it decodes them, since a character may straddle two chunks. `…` stands for whatever is missing. */
function join({ chunks, count = chunks.length + 1 }: Unfinished): string {
  const bytes = Array.from({ length: count }, (_, number) => chunks[number] ?? "\0").join("");
  // A gap takes with it the remains of any character that it cuts.
  return decode(bytes).replace(/\uFFFD*\0[\0\uFFFD]*/g, GAP);
}

function decode(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString("utf8");
}
