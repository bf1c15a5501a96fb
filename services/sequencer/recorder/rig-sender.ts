import { buffer } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { Mutex } from "#core/time/mutex.ts";
import type { LightingEntry } from "#formats/recording/lighting.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { Writer } from "./setup-sender.ts";

const FILE_TIMEOUT_MS = 10_000;

type RigEntry = Extract<LightingEntry, { kind: "rig" }>;

/** Copies each rig's files from control into a recording, before the entry that names them. */
export class RigSender {
  readonly #bus: Bus;
  readonly #writer: Writer;
  readonly #mutex = new Mutex();
  readonly #sentIds = new Set<string>();
  #latest: RigEntry | undefined;

  constructor(bus: Bus, writer: Writer) {
    this.#bus = bus;
    this.#writer = writer;
  }

  /** It retries while the rig stands. One whose files could not be had is recorded as none. */
  add(entry: RigEntry): void {
    this.#latest = entry;
    void this.#mutex.run(async () => {
      let isSent = await this.#sendFiles(entry);
      while (!isSent && this.#latest === entry) {
        await delay(HEARTBEAT_MS, undefined, { ref: false });
        isSent = await this.#sendFiles(entry);
      }
      this.#writer.write(isSent ? entry : { ...entry, rig: null });
    });
  }

  close(): Promise<void> {
    this.#latest = undefined;
    return this.#mutex.run(() => {});
  }

  async #sendFiles({ rig }: RigEntry): Promise<boolean> {
    try {
      for (const id of [rig?.id, rig?.meshesId]) {
        if (!id || this.#sentIds.has(id)) continue;
        const signal = AbortSignal.timeout(FILE_TIMEOUT_MS);
        const bytes = await buffer(
          await askFilePort(this.#bus, "control", { to: "get-rig-file", query: { id }, signal }),
        );
        await this.#writer.attach({ kind: "rigFile", bytes });
        this.#sentIds.add(id);
      }
      return true;
    } catch {
      return false;
    }
  }
}
