import { eventMessages } from "#contract/messages/events.ts";
import type { AircraftUpdate } from "#contract/telemetry/aircraft-update.ts";
import { AircraftEncoder } from "./aircraft-encoder.ts";
import { AircraftEvents } from "./aircraft-events.ts";
import type { Attachment } from "./attachments.ts";
import { BLOCK_NAMES } from "./blocks.ts";
import { compress } from "./compression.ts";
import { EventLog, type NewEvent } from "./event-log.ts";
import type { RecordingIndex } from "./format.ts";
import { type Gap, reasonOfGap } from "./gaps.ts";

/** A flight's telemetry and events, which a writer stores with each chunk. Times are those of the frames' `atMs`. */
export class FlightLog {
  readonly #aircraft: AircraftEncoder;
  readonly #aircraftEvents = new AircraftEvents();
  readonly #events = new EventLog();
  readonly #firstNs: () => bigint | undefined;

  /** `firstNs` gives the log time of the first frame, once there is one. */
  constructor({ attachments }: RecordingIndex, firstNs: () => bigint | undefined) {
    const last = attachments.findLast(({ name }) => name === BLOCK_NAMES.key || name === BLOCK_NAMES.step);
    this.#aircraft = new AircraftEncoder(Number((last?.logTime ?? 0n) / 1000n), last !== undefined);
    this.#firstNs = firstNs;
  }

  /** In the order of time, and before the frame of the same time. Texts and changes of mode become events. */
  addAircraft(atMs: number, update: AircraftUpdate): void {
    this.#aircraft.add(atMs, update, this.#firstNs() === undefined);
    for (const event of this.#aircraftEvents.of(update)) this.#events.add(atMs, event);
  }

  addEvent(atMs: number, event: NewEvent): void {
    this.#events.add(atMs, event);
  }

  addGap(atMs: number, { cause, frames }: Gap): void {
    const { code, params } = eventMessages.dataMissing({ cause: reasonOfGap(cause) });
    this.#events.add(atMs, { kind: "gap", code, params: { ...params, frames }, severity: "warning" });
  }

  async takeAttachments(): Promise<Attachment[]> {
    const firstNs = this.#firstNs();
    const blocks = firstNs === undefined ? [] : [...this.#aircraft.take(), ...this.#events.take(firstNs)];
    return Promise.all(
      blocks.map(async (block) => ({ ...block, mediaType: "application/zstd", data: await compress(block.data) })),
    );
  }
}
