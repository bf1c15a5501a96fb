import { HEARTBEAT_MS } from "../../../lib/service/peers.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import { Turns } from "../../../lib/storage/turns.ts";
import type { RecordingShelf } from "../recording/recording-shelf.ts";
import type { Transport } from "../transport/transport.ts";
import { FlightLog } from "./flight-log.ts";
import type { Plans } from "./plans.ts";

interface Parts {
  plans: Plans;
  recordings: RecordingShelf;
  transport: Transport;
}

/** Stores with each recording in progress the show that it is being compared with, as soon as anything changes. */
export class PlanKeeper {
  readonly #parts: Parts;
  readonly #turns = new Turns();
  readonly #waiting = new Set<string>();
  readonly #failed = new Map<string, FlightLog>();
  readonly #reopened = new Set<string>();
  #logs = new Map<string, FlightLog>();

  constructor({ every }: Pick<ServiceContext, "every">, parts: Parts) {
    this.#parts = parts;
    parts.transport.onChange(() => this.#look());
    parts.transport.onFrame = () => this.#look();
    parts.recordings.onChange(() => this.#look());
    parts.plans.onSlotsChange((showId) => {
      for (const [id, log] of this.#logs) if (log.showId === showId) this.#save(id, log);
    });
    every(HEARTBEAT_MS, () => {
      for (const [id, log] of this.#failed) this.#save(id, log);
    });
  }

  /** Resolves once all that has been noted is on disk. */
  settled(): Promise<void> {
    return this.#turns.take(() => {});
  }

  #look(): void {
    const { recordings, transport } = this.#parts;
    const running = recordings.inProgress();
    if (running.length === 0 && this.#logs.size === 0) return;
    const { state, timeS, atMs, rate } = transport.clock.read();
    const showId = state === "stopped" ? undefined : transport.comparedShowId;
    const clock = showId === undefined ? undefined : { showId, timeS, rate: state === "playing" ? rate : 0 };
    const before = this.#logs;
    this.#logs = new Map();
    for (const { id, firstFrameAtMs, resumedAfterS } of running) {
      const log = before.get(id) ?? (resumedAfterS === undefined ? new FlightLog() : this.#reopen(id, resumedAfterS));
      if (!log) continue;
      this.#logs.set(id, log);
      if (log.note((atMs - firstFrameAtMs) / 1000, clock)) this.#save(id, log);
    }
  }

  /** A resumed recording's log is read first, and joins the others when it has been. */
  #reopen(id: string, afterS: number): undefined {
    if (this.#reopened.has(id)) return;
    this.#reopened.add(id);
    void this.#turns.take(async () => {
      const log = FlightLog.resumed(await this.#parts.plans.planOf(id).catch(() => undefined), afterS);
      this.#logs.set(id, log);
      this.#save(id, log);
      this.#look();
    });
  }

  /** Changes that come while the disk is busy are saved together. The data folder raises a failure as a problem. */
  #save(id: string, log: FlightLog): void {
    if (this.#waiting.has(id)) return;
    this.#waiting.add(id);
    this.#failed.delete(id);
    void this.#turns.take(async () => {
      this.#waiting.delete(id);
      if (log.showId === undefined) return;
      await this.#parts.plans.setPlan(id, { showId: log.showId, marks: [...log.marks] }).catch((error: unknown) => {
        if (Object(error).status === 507) this.#failed.set(id, log);
      });
    });
  }
}
