import type { MavlinkFault } from "#contract/limits/datagram-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Loss } from "#core/traffic/loss.ts";
import { BATCH_MS, LARGE_FLEET, PendingBatch, type TelemetryBatch } from "./batch.ts";
import { type Component, ComponentTable } from "./components.ts";
import { EarlyTexts } from "./early-texts.ts";
import { type FrameStatus, holdsFrame, MavlinkFrame, startsFrame } from "./frame.ts";
import { readRadioStatus } from "./optional-status.ts";
import { readPayload, roleAfter, saysSimulated } from "./payloads.ts";
import { TextAssembler } from "./text-assembler.ts";

const ANY_COMPONENT = 0;
const AUTOPILOT_COMPONENT = 1;
/** Three telemetry radios and a Wi-Fi bridge. On board, they share their aircraft's system id. */
const RADIO_COMPONENTS = new Set([68, 69, 70, 240]);
/** A SiK radio always goes by these ids, whichever aircraft it serves. */
const SIK_RADIO = { system: 51, component: 68 };
/** A serial bridge sends the rest of a frame as soon as it has read it, or with the next frame. */
export const FRAGMENT_EXPIRY_MS = 1500;
/** Each is shorter than the longest frame, so all together stay under 5 MB. */
export const MAX_FRAGMENTS = 16_384;

/** The start of a frame, from a sender whose last datagram ended inside it. */
interface Fragment {
  bytes: Uint8Array;
  sender: string;
  atMs: number;
  /** It follows bytes that were already counted as an error. */
  isSuspect: boolean;
}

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
  isFromGroundStation?: true;
}

/** Reads the MAVLink of all senders into batches. It has no socket and no clock. */
export class MavlinkReader {
  readonly components = new ComponentTable();
  /** Whole frames of messages that we do not know. They are no errors. */
  unknownMessages = 0;
  /** The sender of the latest frame to reveal a gap. */
  latestLossySender = "";
  /** The latest heartbeat of an aircraft that says it is simulated. */
  latestSimulated: { sender: string; atMs: number } | undefined;

  readonly #settings: MavlinkSettings;
  readonly #frame = new MavlinkFrame();
  readonly #fragments = new Map<string, Fragment>();
  readonly #loss: Loss = { lost: 0, received: 0 };
  readonly #texts = new TextAssembler((id, severity, text, nowMs) =>
    this.#openBatch(nowMs).addText(id, severity, text),
  );
  readonly #earlyTexts = new EarlyTexts();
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

  /** Whether the sender's last datagram ended inside a frame. */
  awaitsRestFrom(sender: string, network: Network): boolean {
    return this.#fragments.has(writerOf(sender, network));
  }

  /** Gives up on frames whose rest never came, and returns their senders. Each is a `mavlinkTruncated`. */
  expireFragments(nowMs: number): string[] {
    const expired = [...this.#fragments].filter(([, { atMs }]) => nowMs - atMs >= FRAGMENT_EXPIRY_MS);
    for (const [writer] of expired) this.#fragments.delete(writer);
    return expired.flatMap(([, { sender, isSuspect }]) => (isSuspect ? [] : [sender]));
  }

  /** Adds to the batch what there is of the texts whose other chunks never came. Returns whether there were any. */
  expireTexts(nowMs: number): boolean {
    return this.#texts.expire(nowMs);
  }

  read(datagram: Uint8Array, sender: string, network: Network, nowMs: number): Reading {
    const loss = { lost: 0, received: 0 };
    const reading: Reading = { packets: 0, faults: [], version: undefined, loss, isFromVehicle: false };
    const countFault = (fault: MavlinkFault): void => {
      reading.faults.push(fault);
      reading.packets++;
    };
    const writer = writerOf(sender, network);
    let fragment = this.#fragments.get(writer);
    if (fragment) this.#fragments.delete(writer);
    if (fragment && this.#frame.read(datagram, 0) === "checked") {
      if (!fragment.isSuspect) countFault("mavlinkTruncated");
      fragment = undefined;
    }
    const bytes = fragment ? Buffer.concat([fragment.bytes, datagram]) : datagram;
    let isSearching = fragment?.isSuspect === true;
    let offset = 0;
    do {
      const status = this.#readFrame(bytes, offset);
      if (status === "checked" || status === "unknown") {
        const fault = this.#accept(reading, sender, writer, network, nowMs);
        if (fault) reading.faults.push(fault);
        reading.packets++;
        offset = this.#frame.end;
        isSearching = false;
        continue;
      }
      const hasRoom = this.#fragments.size < MAX_FRAGMENTS;
      if (status === "mavlinkTruncated" && hasRoom && !holdsFrame(bytes.subarray(offset))) {
        // A copy, or it would keep its whole datagram alive.
        const rest = Uint8Array.from(bytes.subarray(offset));
        this.#fragments.set(writer, { bytes: rest, sender, atMs: nowMs, isSuspect: isSearching });
        break;
      }
      // A damaged frame's length cannot be trusted. All bytes up to the next good frame are one error.
      if (!isSearching) countFault(status);
      offset++;
      isSearching = true;
    } while (offset < bytes.length);
    this.#loss.lost += loss.lost;
    this.#loss.received += loss.received;
    if (loss.lost > 0) this.latestLossySender = sender;
    return reading;
  }

  /** With no checksum to go by, an unknown message is believed only if another frame or the end follows it. */
  #readFrame(bytes: Uint8Array, offset: number): FrameStatus {
    const status = this.#frame.read(bytes, offset);
    if (status !== "unknown") return status;
    const { end } = this.#frame;
    return end === bytes.length || startsFrame(bytes, end) ? status : "mavlinkNoFrame";
  }

  #accept(reading: Reading, sender: string, writer: string, network: Network, nowMs: number): MavlinkFault | undefined {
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
    if (component.role === "groundStation") reading.isFromGroundStation = true;
    if (component.role !== "vehicle" && !wasVehicle) {
      if (frame.name === "STATUSTEXT" && component.role === "undecided") this.#earlyTexts.hold(component, frame, nowMs);
      if (frame.name === "RADIO_STATUS") this.#readRadioOnBoard(network, nowMs);
      return undefined;
    }
    const id = droneIdOf(frame.system, frame.component, network);
    if (id === undefined) return "mavlinkBadId";
    const batch = this.#openBatch(nowMs);
    if (component.role !== "vehicle") return void batch.retractedIds.push(id);
    reading.isFromVehicle = true;
    if (saysSimulated(frame)) this.latestSimulated = { sender, atMs: nowMs };
    batch.hear(id);
    if (!wasVehicle)
      for (const text of this.#earlyTexts.take(component, nowMs)) this.#texts.read(text, id, writer, nowMs);
    if (frame.name === "STATUSTEXT") return void this.#texts.read(frame, id, writer, nowMs);
    return readPayload(frame, { id, component, sender: writer, nowMs, batch }) ? undefined : "mavlinkBadValue";
  }

  /** It does not count as hearing the aircraft, since a radio goes on when its autopilot has stopped. */
  #readRadioOnBoard(network: Network, nowMs: number): void {
    const { system, component, payload } = this.#frame;
    if (!RADIO_COMPONENTS.has(component) || (system === SIK_RADIO.system && component === SIK_RADIO.component)) return;
    const id = droneIdOf(system, AUTOPILOT_COMPONENT, network);
    const isOnBoard = this.components.find(network.port, system, AUTOPILOT_COMPONENT)?.role === "vehicle";
    if (isOnBoard && id !== undefined) readRadioStatus(payload, { id, batch: this.#openBatch(nowMs) });
  }

  #openBatch(nowMs: number): PendingBatch {
    this.#batch ??= new PendingBatch(
      nowMs,
      this.components.size < LARGE_FLEET.components ? BATCH_MS : LARGE_FLEET.batchMs,
    );
    return this.#batch;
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

/** Unset if it is out of range. */
function droneIdOf(system: number, component: number, { idOffset }: Network): number | undefined {
  const id = (component - 1) * 256 + system + idOffset;
  return id >= 0 && id < MAX_DRONES ? id : undefined;
}

/** One router may feed two ports, and those are two streams. */
function writerOf(sender: string, { port }: Network): string {
  return port === 0 ? sender : `${sender} (to port ${port})`;
}
