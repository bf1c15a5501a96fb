import { MAX_DRONES } from "#core/drones/columns.ts";
import { type AircraftReports, POSITION_WIDTH } from "#formats/mavlink/fleet/aircraft-reports.ts";
import { CopyTable, hashOfRow } from "./copy-table.ts";
import type { Input } from "./input.ts";

/** An ingest keeps a drone until it has missed it for this long, which is too short for a station to say STALE. */
const LEAD_MS = 150;
/** Against a report that is known or likely to be old, it keeps it this long. */
const LEAD_OVER_OLD_MS = 1500;
/** Two ingests hear the same sender of a drone for this long after they last agreed. */
const AGREEMENT_MS = 3000;
/** Of one sender's larger frame only a sample is compared. */
const MOST_ROWS_COMPARED = 512;

/** Who gave an input, and when. */
export interface Arrival {
  /** From 1. */
  ingest: number;
  atMs: number;
  /** An ingest has just joined, and there has been no time to compare its reports. */
  isUndecided: boolean;
  /** This ingest has just joined or is back from a silence, and may be reading what queued up meanwhile. */
  isCatchingUp: boolean;
}

interface Listener {
  /** The ingests hear one sender by these two names, which may be equal. */
  onSameSender(name: string, otherName: string): void;
  /** The drone passes to a sender that its last ingest does not hear. */
  onOtherSender(sender: string, id: number, atMs: number): void;
}

/** For one kind of report: the ingest that each drone's are taken from. */
class Leads {
  readonly ingests: Uint16Array;
  readonly senders = new Array<string | undefined>(MAX_DRONES).fill(undefined);
  readonly agreedAtMs = new Float64Array(MAX_DRONES).fill(Number.NEGATIVE_INFINITY);
  readonly #atMs: Float64Array;

  constructor(ingest: number, lastAtMs: (id: number) => number) {
    this.ingests = new Uint16Array(MAX_DRONES).fill(ingest);
    this.#atMs = new Float64Array(MAX_DRONES).map((_, id) => lastAtMs(id));
  }

  isShared(id: number, { atMs, isUndecided }: Arrival): boolean {
    return isUndecided || atMs - this.agreedAtMs[id] < AGREEMENT_MS;
  }

  /** Returns false, and changes nothing, while another ingest leads. */
  take(id: number, { ingest, atMs, isCatchingUp }: Arrival, isShared: boolean, isCopy: boolean): boolean {
    const leadMs = isCopy || isCatchingUp ? LEAD_OVER_OLD_MS : LEAD_MS;
    if (isShared && ingest !== this.ingests[id] && atMs - this.#atMs[id] < leadMs) return false;
    this.ingests[id] = ingest;
    this.#atMs[id] = atMs;
    return true;
  }
}

/**
 * Takes each drone from one ingest at a time, where several hear the same sender: by its name, or by equal reports,
 * since a sender that is aimed at two may use two addresses. What different senders say all passes.
 */
export class CopyFilter {
  readonly #copies = new CopyTable();
  readonly #positions: Leads;
  readonly #colors: Leads;
  readonly #telemetry: Leads;
  readonly #listener: Listener;

  /** `ingest` has been alone until now, and last gave each drone at `heardAtMs`. */
  constructor(ingest: number, heardAtMs: (id: number) => number, listener: Listener) {
    this.#positions = new Leads(ingest, heardAtMs);
    this.#colors = new Leads(ingest, heardAtMs);
    this.#telemetry = new Leads(ingest, heardAtMs);
    this.#listener = listener;
  }

  filter(input: Input, arrival: Arrival): Input {
    const { sender, positionIds, localM, colorIds, colors, telemetry } = input;
    const placed = this.#newRows(this.#positions, arrival, positionIds, localM, sender);
    const areTogether = colorIds === positionIds;
    const colored = areTogether ? placed : this.#newRows(this.#colors, arrival, colorIds, colors, sender);
    const ids = pick(positionIds, placed);
    return {
      ...{ sender, positionIds: ids, localM: pick(localM, placed, 3) },
      ...{ colorIds: areTogether ? ids : pick(colorIds, colored), colors: pick(colors, colored) },
      telemetry: telemetry && this.#filterTelemetry(telemetry, arrival),
    };
  }

  /** `senders` is one for all rows, or tells each row's. */
  #newRows(leads: Leads, arrival: Arrival, ids: Uint16Array, values: Column, senders: Senders): Int32Array {
    const words = new Int32Array(values.buffer, values.byteOffset, values.byteLength / 4);
    const width = words.length / ids.length;
    const isOneSender = typeof senders === "string";
    const isSampled = isOneSender && ids.length > MOST_ROWS_COMPARED;
    const sampled = isSampled ? this.#copies.matchSample(ids, words, arrival.ingest, senders) : undefined;
    const isPosition = leads === this.#positions;
    const rows = new Int32Array(ids.length);
    let count = 0;
    let toldOf: string | undefined;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const sender = isOneSender ? senders : senders(row);
      const isLead = leads.ingests[id] === arrival.ingest;
      const original = isSampled
        ? sampled
        : this.#copies.match(hashOfRow(id, words, row, width), arrival.ingest, sender);
      const twin = original ?? (!isLead && leads.senders[id] === sender ? sender : undefined);
      if (twin !== undefined) {
        leads.agreedAtMs[id] = arrival.atMs;
        if (isPosition && toldOf !== sender) this.#listener.onSameSender(sender, twin);
        toldOf = sender;
      }
      const isShared = leads.isShared(id, arrival);
      if (!leads.take(id, arrival, isShared, original !== undefined)) continue;
      if (isPosition && !isLead && !isShared) this.#listener.onOtherSender(sender, id, arrival.atMs);
      leads.senders[id] = sender;
      rows[count++] = row;
    }
    return rows.subarray(0, count);
  }

  #filterTelemetry(all: AircraftReports, arrival: Arrival): AircraftReports {
    const senderOf = (row: number): string => all.senders[all.positionSenders[row]] ?? "";
    const placed = this.#newRows(this.#positions, arrival, all.positionIds, all.positions, senderOf);
    const isNew = (id: number): boolean =>
      this.#telemetry.take(id, arrival, this.#positions.isShared(id, arrival), false);
    const newRowsOf = (ids: ArrayLike<number>): number[] =>
      Array.from(ids, (_, row) => row).filter((row) => isNew(ids[row]));
    const turned = newRowsOf(all.attitudeIds);
    const samples = Object.entries(all.samples).map(([field, { ids, values }]) => {
      const rows = newRowsOf(ids);
      return [field, { ids: pick(ids, rows), values: pick(values, rows) }] as const;
    });
    const positionIds = pick(all.positionIds, placed);
    const isPlaced = new Set(positionIds);
    return {
      ...all,
      heardIds: all.heardIds.filter((id) => isNew(id) || isPlaced.has(id)),
      ...{ positionIds, positions: pick(all.positions, placed, POSITION_WIDTH) },
      ...{ positionKinds: pick(all.positionKinds, placed), positionSenders: pick(all.positionSenders, placed) },
      ...{ attitudeIds: pick(all.attitudeIds, turned), attitudesDeg: pick(all.attitudesDeg, turned, 3) },
      samples: Object.fromEntries(samples),
      // A text is said once, so it is taken from whichever ingest has it first.
      texts: all.texts.filter(({ id, text }) => {
        const bytes = Buffer.from(text);
        return this.#copies.match(hashOfRow(id, bytes, 0, bytes.length), arrival.ingest, "") === undefined;
      }),
    };
  }
}

type Senders = string | ((row: number) => string);
type Column = Uint8Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** `rows` ascend. */
function pick<Values extends Column>(column: Values, rows: ArrayLike<number>, width = 1): Values {
  if (rows.length * width === column.length) return column;
  const picked = column.slice(0, rows.length * width) as Values;
  for (let at = 0; at < picked.length; at++) picked[at] = column[rows[Math.floor(at / width)] * width + (at % width)];
  return picked;
}
