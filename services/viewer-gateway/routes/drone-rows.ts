import { setImmediate as nextTurn } from "node:timers/promises";
import type { Drone } from "../../../lib/api/swarm-schemas.ts";
import { DRONE_STATUSES } from "../../../lib/api/words.ts";
import { columnOf } from "../../../lib/columns/columns.ts";
import type { DronePage } from "../../../proto/index.ts";

/** About a millisecond of work, after which a waiting frame gets its turn. */
const ROWS_PER_TURN = 250;

/** Reads a page's columns as the API's drones, a row at a time. */
export class DroneRows {
  readonly ids: Uint16Array;
  readonly #page: DronePage;
  readonly #positionsCm: Float64Array;
  readonly #agesMs: Float64Array;
  readonly #positionAgesMs: Float64Array;

  constructor(page: DronePage) {
    this.#page = page;
    this.ids = columnOf(Uint16Array, page.ids);
    this.#positionsCm = columnOf(Float64Array, page.positionsCm);
    this.#agesMs = columnOf(Float64Array, page.agesMs);
    this.#positionAgesMs = columnOf(Float64Array, page.positionAgesMs);
  }

  at(row: number): Drone {
    const [x, y, z] = this.#positionsCm.subarray(row * 3, row * 3 + 3);
    const [r, g, b, brightness] = this.#page.colors.subarray(row * 4, row * 4 + 4);
    const isPlaced = !Number.isNaN(x);
    return {
      id: this.ids[row],
      status: DRONE_STATUSES.fromWire(this.#page.statuses[row]),
      owner: "live",
      ageMs: Math.round(this.#agesMs[row]),
      positionAgeMs: isPlaced ? Math.round(this.#positionAgesMs[row]) : null,
      positionCm: isPlaced ? { x: hundredths(x), y: hundredths(y), z: hundredths(z) } : null,
      attitudeDeg: { roll: 0, pitch: 0, yaw: 0 },
      led: { r, g, b, brightness },
      gps: null,
    };
  }

  /** The page as JSON, in pieces: 65,536 drones written in one go would hold up every station's picture. */
  async *json(): AsyncGenerator<string> {
    yield `{"total":${this.#page.total},"drones":[`;
    for (let start = 0; start < this.ids.length; start += ROWS_PER_TURN) {
      const length = Math.min(ROWS_PER_TURN, this.ids.length - start);
      const rows = JSON.stringify(Array.from({ length }, (_, i) => this.at(start + i))).slice(1, -1);
      yield start === 0 ? rows : `,${rows}`;
      await nextTurn();
    }
    yield "]}";
  }
}

/** Finer digits are only the rounding of the sender's 32-bit floats. */
function hundredths(value: number): number {
  return Math.round(value * 100) / 100;
}
