// A stand-in for Skybrush Server's TCP port, on loopback.
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";

export type Body = { type: string } & Record<string, unknown>;

/** A healthy drone that is parked, and has just been heard. */
function uavStatus(id: string, changes: object = {}): object {
  return {
    ...{ id, timestamp: Date.now(), mode: "show", errors: [1], battery: [124, 95], gps: [6, 20], light: 0xffff },
    ...{ position: [474_863_050, 189_151_250, 215_000, 0], velocity: [0, 0, 0], heading: 590, rssi: [], debug: "" },
    ...{ attitude: null, positionXYZ: null, velocityXYZ: null, ...changes },
  };
}

/** By name, what differs from `uavStatus`. */
export function uavInf(drones: Record<string, object>): Body {
  const entries = Object.entries(drones).map(([name, changes]) => [name, uavStatus(name, changes)]);
  return { type: "UAV-INF", status: Object.fromEntries(entries) };
}

export function flockwaveLine(body: Body, refs?: string): string {
  return `${JSON.stringify({ "$fw.version": "1.0", id: "n", refs, body })}\n`;
}

export class FakeSkybrush {
  /** Every line that any client has sent. */
  readonly received: string[] = [];
  readonly clients = new Set<Socket>();
  /** By the request's type. Any other gets ACK-NAK; one whose function gives nothing is not answered. */
  answers: Record<string, (request: Body) => object | undefined> = {
    "AUTH-INF": () => ({ methods: [], required: false }),
    "SYS-TIME": () => ({ timestamp: Date.now() }),
  };
  isMute = false;
  port = 0;
  readonly #server = createServer((socket) => this.#accept(socket));
  #timer: NodeJS.Timeout | undefined;

  static async open(port = 0): Promise<FakeSkybrush> {
    const fake = new FakeSkybrush();
    await once(fake.#server.listen(port, "127.0.0.1"), "listening");
    fake.port = (fake.#server.address() as AddressInfo).port;
    return fake;
  }

  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  write(text: string | Uint8Array): void {
    if (!this.isMute) for (const client of this.clients) client.write(text);
  }

  /** Notifies five times a second, as the real one does, in place of what it repeated before. */
  repeat(bodyOf: () => Body): void {
    clearInterval(this.#timer);
    this.#timer = setInterval(() => this.write(flockwaveLine(bodyOf())), 200);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    for (const client of this.clients) client.destroy();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  #accept(socket: Socket): void {
    this.clients.add(socket.setNoDelay());
    socket.on("close", () => this.clients.delete(socket));
    const lines = createInterface({ input: socket }).on("error", () => socket.destroy());
    lines.on("line", (line) => {
      this.received.push(line);
      const { id, body } = JSON.parse(line);
      const answer = Object.hasOwn(this.answers, body.type) ? this.answers[body.type](body) : { type: "ACK-NAK" };
      if (answer && !this.isMute) socket.write(flockwaveLine({ type: body.type, ...answer }, id));
    });
  }
}
