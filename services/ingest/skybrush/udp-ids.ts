import { MAX_DRONES } from "#core/drones/columns.ts";

/** An id is free again when its drone has been silent for this long. */
const UDP_ID_EXPIRY_S = 30;

/** The ids that MAVLink and LDLink drones have used lately, in memory that two threads share. */
export class UdpIds {
  readonly buffer: SharedArrayBuffer;
  readonly #secondsLeft: Uint8Array;

  constructor(buffer = new SharedArrayBuffer(MAX_DRONES)) {
    this.buffer = buffer;
    this.#secondsLeft = new Uint8Array(buffer);
  }

  has(id: number): boolean {
    return this.#secondsLeft[id] > 0;
  }

  mark(ids: Uint16Array): void {
    for (let row = 0; row < ids.length; row++) this.#secondsLeft[ids[row]] = UDP_ID_EXPIRY_S;
  }

  /** Call it once a second. */
  age(): void {
    const secondsLeft = this.#secondsLeft;
    for (let id = 0; id < MAX_DRONES; id++) if (secondsLeft[id] > 0) secondsLeft[id]--;
  }
}
