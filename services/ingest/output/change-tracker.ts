import { MAX_COORDINATE_M } from "#contract/limits/datagram-limits.ts";
import { POSITION_STALE_MS } from "#contract/stream/frame.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { type SwarmColumns, stampOf } from "#core/drones/swarm-columns.ts";
import type { SwarmColumns as LdlinkColumns } from "#formats/ldlink/writer.ts";

/** Data sampled within this time after a drone was relayed by a stage's output counts as relayed too. */
const RELAY_HOLD_MS = 1000;

/** The swarm as state published it. */
export interface Snapshot extends SwarmColumns {
  /** On state's clock, like the stamps. */
  sentAtMs: number;
  /** On ingest's clock. */
  receivedAtMs: number;
}

/** Columns that grow a drone at a time. */
class ColumnBuffer implements LdlinkColumns {
  count = 0;
  readonly ids = new Uint16Array(MAX_DRONES);
  readonly positionsM = new Float32Array(MAX_DRONES * 3);
  readonly #colorWords = new Int32Array(MAX_DRONES);
  readonly colors = new Uint8Array(this.#colorWords.buffer);

  add({ ids, positionsCm, colors }: Snapshot, row: number): void {
    const to = this.count++;
    this.ids[to] = ids[row];
    this.#colorWords[to] = colors[row];
    for (let axis = 0; axis < 3; axis++) this.positionsM[to * 3 + axis] = positionsCm[row * 3 + axis] / 100;
  }
}

/**
 * Selects the changes that one target has not received. LDLink has no timestamps, so all that is sent looks fresh: a
 * position goes once and only while it is new, and a drone that was heard without one sends just its colour.
 */
export class ChangeTracker {
  readonly placed = new ColumnBuffer();
  readonly heard = new ColumnBuffer();
  readonly #placedAtMs = new Uint32Array(MAX_DRONES);
  readonly #heardAtMs = new Uint32Array(MAX_DRONES);
  readonly #colors = new Int32Array(MAX_DRONES);
  readonly #sinceMs: number;

  /** Data sampled before `sinceMs` is never sent. */
  constructor(sinceMs: number) {
    this.#sinceMs = sinceMs;
  }

  /** Fills `placed` and `heard`. `relayedAtMs` says, by id, when a drone last came from a stage's output. */
  gather(swarm: Snapshot, relayedAtMs: Float64Array): void {
    const { ids, colors, placedAtMs, heardAtMs, receivedAtMs } = swarm;
    const sentStamp = stampOf(swarm.sentAtMs);
    const oldestMs = Math.max(this.#sinceMs, receivedAtMs - POSITION_STALE_MS);
    this.placed.count = this.heard.count = 0;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      if (!fitsLdlink(swarm.positionsCm, row)) continue;
      const placedStamp = placedAtMs[placedAtMs.length === 1 ? 0 : row];
      const heardStamp = heardAtMs[heardAtMs.length === 1 ? 0 : row];
      const maxAgeMs = receivedAtMs - Math.max(oldestMs, relayedAtMs[id] + RELAY_HOLD_MS);
      const isPlaced = placedStamp !== this.#placedAtMs[id];
      // A colour may follow its position within the same millisecond.
      const isHeard = heardStamp !== this.#heardAtMs[id] || colors[row] !== this.#colors[id];
      if (isPlaced && ((sentStamp - placedStamp) | 0) <= maxAgeMs) this.placed.add(swarm, row);
      else if (isHeard && ((sentStamp - heardStamp) | 0) <= maxAgeMs) this.heard.add(swarm, row);
      this.#placedAtMs[id] = placedStamp;
      this.#heardAtMs[id] = heardStamp;
      this.#colors[id] = colors[row];
    }
  }
}

/** With the anchor at another venue, a drone can be further away than LDLink may say. */
function fitsLdlink(positionsCm: Int32Array, row: number): boolean {
  for (let at = row * 3; at < row * 3 + 3; at++) if (Math.abs(positionsCm[at]) > MAX_COORDINATE_M * 100) return false;
  return true;
}
