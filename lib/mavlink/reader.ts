import { MAX_DRONES } from "../columns/columns.ts";
import type { Loss } from "../traffic/loss.ts";
import { PendingBatch, type TelemetryBatch } from "./batch.ts";
import { type Component, ComponentTable } from "./components.ts";
import { type FrameStatus, MavlinkFrame, startsFrame } from "./frame.ts";
import { readPayload, roleAfter } from "./payloads.ts";

const ANY_COMPONENT = 0;

export type MavlinkFault =
  | Exclude<FrameStatus, "checked" | "unknown">
  | "mavlinkOff"
  | "mavlinkV2Refused"
  | "mavlinkBadId"
  | "mavlinkBadValue"
  | "mavlinkTooManySystems";

/** Read for every frame, so a change applies at once. */
export interface MavlinkSettings {
  /** `v2` takes both versions. */
  readonly mavlinkVersion: "v2" | "v1" | "none";
}

/** One port. System ids repeat from one network to the next, so each has its own place among the drone ids. */
export interface Network {
  port: number;
  idOffset: number;
}

/** What one datagram held. */
export interface Reading {
  /** Frames, and stretches of bytes that are none. */
  packets: number;
  faults: MavlinkFault[];
  /** Of its last readable frame. */
  version: number | undefined;
  /** What it adds to the loss. A late frame takes one back. */
  loss: Loss;
  isFromVehicle: boolean;
}

/** Reads the MAVLink of all senders into batches. It keeps nothing by sender, and has no socket and no clock. */
export class MavlinkReader {
  readonly components = new ComponentTable();
  /** Whole frames of messages that we do not know. They are no errors. */
  unknownMessages = 0;
  /** The sender of the latest frame to reveal a gap. */
  latestLoser = "";

  readonly #settings: MavlinkSettings;
  readonly #frame = new MavlinkFrame();
  readonly #loss: Loss = { lost: 0, received: 0 };
  #batch: PendingBatch | undefined;

  constructor(settings: MavlinkSettings) {
    this.#settings = settings;
  }

  /** When to call `takeBatch`; infinite while there is nothing to take. */
  get deadlineMs(): number {
    return this.#batch?.deadlineMs ?? Number.POSITIVE_INFINITY;
  }

  loss(): Loss | undefined {
    return this.#loss.received > 0 ? { ...this.#loss } : undefined;
  }

  /** The pending batch, if it is due. */
  takeBatch(nowMs: number): TelemetryBatch | undefined {
    const batch = this.#batch;
    if (!batch || nowMs < batch.deadlineMs) return undefined;
    this.#batch = undefined;
    return batch.finish();
  }

  read(datagram: Uint8Array, sender: string, network: Network, nowMs: number): Reading {
    const loss = { lost: 0, received: 0 };
    const reading: Reading = { packets: 0, faults: [], version: undefined, loss, isFromVehicle: false };
    let isSearching = false;
    let offset = 0;
    do {
      const status = this.#readFrame(datagram, offset);
      if (status === "checked" || status === "unknown") {
        const fault = this.#accept(reading, sender, network, nowMs);
        if (fault) reading.faults.push(fault);
        reading.packets++;
        offset = this.#frame.end;
        isSearching = false;
      } else {
        // A damaged frame's length cannot be trusted. All bytes up to the next good frame are one error.
        if (!isSearching) {
          reading.faults.push(status);
          reading.packets++;
        }
        offset++;
        isSearching = true;
      }
    } while (offset < datagram.length);
    this.#loss.lost += loss.lost;
    this.#loss.received += loss.received;
    if (loss.lost > 0) this.latestLoser = sender;
    return reading;
  }

  /** With no checksum to go by, an unknown message is believed only if another frame or the end follows it. */
  #readFrame(datagram: Uint8Array, offset: number): FrameStatus {
    const status = this.#frame.read(datagram, offset);
    if (status !== "unknown") return status;
    const { end } = this.#frame;
    return end === datagram.length || startsFrame(datagram, end) ? status : "mavlinkNoFrame";
  }

  #accept(reading: Reading, sender: string, network: Network, nowMs: number): MavlinkFault | undefined {
    const frame = this.#frame;
    const { mavlinkVersion } = this.#settings;
    reading.version = frame.version;
    if (mavlinkVersion === "none") return "mavlinkOff";

    const isChecked = frame.name !== undefined;
    const component = this.components.hear(network.port, frame.system, frame.component, isChecked, nowMs);
    // Before any refusal: one counter runs over both versions, so leaving frames out would invent loss.
    if (component) this.#countLoss(reading.loss, component, sender, nowMs);
    if (mavlinkVersion === "v1" && frame.version === 2) return "mavlinkV2Refused";
    if (!isChecked) this.unknownMessages++;
    if (!component) return isChecked ? "mavlinkTooManySystems" : undefined;

    const wasVehicle = component.role === "vehicle";
    component.role = roleAfter(frame, component.role);
    if (component.role !== "vehicle" && !wasVehicle) return undefined;
    const id = (frame.component - 1) * 256 + frame.system + network.idOffset;
    if (id < 0 || id >= MAX_DRONES) return "mavlinkBadId";
    this.#batch ??= new PendingBatch(nowMs);
    if (component.role !== "vehicle") return void this.#batch.retractedIds.push(id);
    reading.isFromVehicle = true;
    this.#batch.hear(id);
    // One router may feed two ports, and those are two writers of a drone.
    const writer = network.port === 0 ? sender : `${sender} (to port ${network.port})`;
    return readPayload(frame, { id, component, sender: writer, batch: this.#batch }) ? undefined : "mavlinkBadValue";
  }

  #countLoss(loss: Loss, component: Component, sender: string, nowMs: number): void {
    // Ground software shares these ids among several programs, each with its own counter, so their gaps prove nothing.
    if (component.role === "groundStation" || this.#frame.component === ANY_COMPONENT) return;
    const counter = component.counterFor(sender);
    const lostBefore = counter.lost;
    if (counter.observe(this.#frame.sequence, this.#frame.checksum, nowMs) !== "duplicate") loss.received++;
    loss.lost += counter.lost - lostBefore;
  }
}
