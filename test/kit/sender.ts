// Writes LDLink straight from the protocol's description, sharing no code with the product.
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";

export interface TestDrone {
  id: number;
  /** North, east and up, in metres. Without it only the colour is sent. */
  at?: readonly number[];
  /** Red, green, blue and brightness. Without it only the position is sent. */
  color?: readonly number[];
}

const ENTRIES_PER_PACKET = 75;

/** A real UDP sender on loopback. */
export class Sender {
  readonly socket: Socket;
  readonly #port: number;
  #sequence = 0;
  #timer: NodeJS.Timeout | undefined;

  private constructor(socket: Socket, port: number) {
    this.socket = socket;
    this.#port = port;
  }

  static async open(port: number): Promise<Sender> {
    const socket = createSocket("udp4");
    await once(socket.bind(0, "127.0.0.1"), "listening");
    return new Sender(socket, port);
  }

  raw(datagram: Uint8Array): Promise<void> {
    return new Promise((resolve, reject) => {
      this.socket.send(datagram, this.#port, "127.0.0.1", (error) => (error ? reject(error) : resolve()));
    });
  }

  packet(opcode: number, payload: Uint8Array = new Uint8Array(), universe = 0): Promise<void> {
    const header = Buffer.from([0x4c, 0x44, 0x4c, 0x4b, 1, opcode, 0, 0, this.#sequence++ & 0xff, 0, 0, 0]);
    header.writeUInt16LE(universe, 6);
    header.writeUInt16LE(payload.length, 9);
    return this.raw(Buffer.concat([header, payload]));
  }

  /** Sends the drones as global entries, then a Sync. */
  async frame(drones: readonly TestDrone[], { sync = true, dronesPerPacket = ENTRIES_PER_PACKET } = {}): Promise<void> {
    const groups: Array<[number, TestDrone[]]> = [
      [0x30, drones.filter(({ at, color }) => at && color)],
      [0x20, drones.filter(({ at, color }) => at && !color)],
      [0x10, drones.filter(({ at, color }) => !at && color)],
    ];
    for (const [opcode, group] of groups) {
      for (let start = 0; start < group.length; start += dronesPerPacket) {
        await this.packet(opcode, Buffer.concat(group.slice(start, start + dronesPerPacket).map(entryOf)));
        await nextTurn();
      }
    }
    if (sync) await this.packet(0x40);
  }

  /** Sends `dronesAt(frameNumber)` at a rate, until `pause`, `close` or the next `repeat`. */
  repeat(
    dronesAt: (frame: number) => readonly TestDrone[],
    { rateHz = 30, ...options }: { rateHz?: number } & Parameters<Sender["frame"]>[1] = {},
  ): void {
    this.pause();
    let frame = 0;
    let isSending = false;
    const send = async (): Promise<void> => {
      if (isSending) return;
      isSending = true;
      // Closing the sender cuts short the frame under way.
      await this.frame(dronesAt(frame++), options).catch(() => {});
      isSending = false;
    };
    this.#timer = setInterval(send, 1000 / rateHz);
    void send();
  }

  pause(): void {
    clearInterval(this.#timer);
  }

  close(): void {
    this.pause();
    this.socket.close();
  }
}

function entryOf({ id, at = [], color = [] }: TestDrone): Buffer {
  const entry = Buffer.alloc(2 + at.length * 4 + color.length);
  entry.writeUInt16LE(id);
  for (const [axis, metres] of at.entries()) entry.writeFloatLE(metres, 2 + axis * 4);
  entry.set(color, 2 + at.length * 4);
  return entry;
}
