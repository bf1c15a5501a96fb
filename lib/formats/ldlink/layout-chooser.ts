import { MAX_CHANNEL_UNIVERSE } from "#contract/limits/datagram-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { entryBytes, isCoordinate, type Layout } from "./entries.ts";
import { CHANNEL_ID_BYTES, GLOBAL_ID_BYTES, Opcode, POSITION_BYTES } from "./format.ts";
import type { Packet } from "./packet.ts";

export type UniverseZero = "auto" | Layout;

/** Decides how one sender's data packets are laid out. Universe 0 carries either kind of entry. */
export class LayoutChooser {
  #lastUnambiguous: Layout | undefined;

  /** Returns the layout, or why the packet has none. */
  choose(packet: Packet, universeZero: UniverseZero): Layout | "badLength" | "badUniverse" {
    // Neither says anything about how the sender lays out its other packets.
    if (packet.payloadBytes === 0) return "global";
    if (packet.opcode === Opcode.PositionData) return fits(packet, "global") ? "global" : "badLength";

    if (packet.universe > MAX_CHANNEL_UNIVERSE) return "badUniverse";
    const allowed = packet.universe === 0 ? universeZero : "channel";
    const mayBeGlobal = allowed !== "channel" && fits(packet, "global");
    const mayBeChannel = allowed !== "global" && fits(packet, "channel");
    if (mayBeGlobal && mayBeChannel) return this.#weigh(survey(packet, "global"), survey(packet, "channel"));
    if (!mayBeGlobal && !mayBeChannel) return "badLength";
    this.#lastUnambiguous = mayBeGlobal ? "global" : "channel";
    return this.#lastUnambiguous;
  }

  #weigh(global: Reading, channel: Reading): Layout {
    if (global.isSound !== channel.isSound) return global.isSound ? "global" : "channel";
    if (global.ascends !== channel.ascends) return global.ascends ? "global" : "channel";
    return this.#lastUnambiguous ?? (channel.idSpan < global.idSpan ? "channel" : "global");
  }
}

function fits(packet: Packet, layout: Layout): boolean {
  return packet.payloadBytes % entryBytes(packet.opcode, layout) === 0;
}

/** How a universe-0 payload looks under one layout. */
interface Reading {
  /** No id repeats, and every coordinate is valid. */
  isSound: boolean;
  ascends: boolean;
  idSpan: number;
}

/** A generation counter for each id, which saves clearing 65,536 flags for every packet. */
const metInSurvey = new Float64Array(MAX_DRONES);
let surveys = 0;

function survey({ datagram, opcode, payloadStart, end }: Packet, layout: Layout): Reading {
  const stride = entryBytes(opcode, layout);
  const idBytes = layout === "global" ? GLOBAL_ID_BYTES : CHANNEL_ID_BYTES;
  const positionBytes = opcode === Opcode.StateData ? POSITION_BYTES : 0;
  let isSound = true;
  let ascends = true;
  let lowestId = MAX_DRONES;
  let highestId = -1;
  surveys++;
  for (let at = payloadStart; at < end; at += stride) {
    const id = layout === "global" ? datagram.getUint16(at, true) : datagram.getUint8(at);
    if (metInSurvey[id] === surveys) isSound = false;
    metInSurvey[id] = surveys;
    if (id > highestId) highestId = id;
    else ascends = false;
    if (id < lowestId) lowestId = id;
    for (let axis = 0; isSound && axis < positionBytes; axis += 4) {
      isSound = isCoordinate(datagram.getFloat32(at + idBytes + axis, true));
    }
  }
  return { isSound, ascends, idSpan: highestId - lowestId };
}
