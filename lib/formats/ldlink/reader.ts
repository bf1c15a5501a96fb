import type { Fault } from "#contract/limits/datagram-limits.ts";
import { Entries } from "./entries.ts";
import { Opcode } from "./format.ts";
import { FrameAssembler } from "./frame-assembler.ts";
import { LayoutChooser, type UniverseZero } from "./layout-chooser.ts";
import { type LossReading, LossTracker } from "./loss-tracker.ts";
import { carriesDrones, Packet, startsPacket } from "./packet.ts";
import type { Frame } from "./pending-frame.ts";

/** Receives a sender's events, as its packets are read. */
export interface LdlinkListener {
  /** A data or Sync packet was accepted. It comes before any frame that the packet ends. */
  onShowData(): void;
  onFrame(frame: Frame): void;
  onFault(fault: Fault): void;
  onPoll(): void;
  onCommand(universe: number, payload: Uint8Array): void;
}

/** Read for every packet, so a change applies at once. */
export interface LdlinkSettings {
  readonly universeZero: UniverseZero;
}

// All readers share these, since a datagram is read to its end before the next is begun.
const packet = new Packet();
const entries = new Entries();

/** Reads the datagrams of one sender. It has no socket and no clock. */
export class LdlinkReader {
  /** The version byte of the last accepted packet; unset until there is one. */
  version: number | undefined;
  readonly frames: FrameAssembler;
  readonly #layouts = new LayoutChooser();
  readonly #loss = new LossTracker();
  readonly #listener: LdlinkListener;
  readonly #settings: LdlinkSettings;

  constructor(listener: LdlinkListener, settings: LdlinkSettings) {
    this.#listener = listener;
    this.#settings = settings;
    this.frames = new FrameAssembler((frame) => listener.onFrame(frame));
  }

  /** Returns how many packets the datagram held, rejected ones too. Its bytes must not change afterwards. */
  read(datagram: Uint8Array, nowMs: number): number {
    const view = new DataView(datagram.buffer, datagram.byteOffset, datagram.byteLength);
    let packets = 0;
    let offset = 0;
    do {
      const fault = packet.read(view, offset) ?? this.#apply(nowMs);
      if (fault) {
        if (packet.hasHeader) this.#loss.noteRejected(packet);
        this.#listener.onFault(fault);
      } else {
        this.version = packet.version;
        this.#loss.observe(packet, nowMs);
      }
      packets++;
      offset = packet.end;
    } while (startsPacket(view, offset));
    return packets;
  }

  readLoss(): LossReading {
    return this.#loss.read();
  }

  /** Returns the reason if it rejects the packet. */
  #apply(nowMs: number): Fault | undefined {
    if (carriesDrones(packet.opcode)) return this.#applyData(nowMs);
    if (packet.opcode === Opcode.Sync) {
      this.#listener.onShowData();
      this.frames.sync(nowMs);
    } else if (packet.opcode === Opcode.Poll) {
      this.#listener.onPoll();
    } else if (packet.opcode === Opcode.Command) {
      this.#listener.onCommand(packet.universe, packet.payload());
    }
    return undefined;
  }

  #applyData(nowMs: number): Fault | undefined {
    const layout = this.#layouts.choose(packet, this.#settings.universeZero);
    if (layout === "badLength" || layout === "badUniverse") return layout;
    entries.read(packet, layout);
    if (entries.skipped > 0) this.#listener.onFault("badCoordinate");
    this.#listener.onShowData();
    this.frames.add(packet, entries, nowMs);
    return undefined;
  }
}
