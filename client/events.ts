import { anchorFromWire, problemFromWire, statsFromWire } from "../lib/api/status-from-wire.ts";
import type { Problem, Stats } from "../lib/api/status-schemas.ts";
import type { Anchor } from "../lib/api/swarm-schemas.ts";
import { columnOf } from "../lib/columns/columns.ts";
import type { Frame } from "../lib/stream/frame.ts";
import type * as wire from "../proto/index.ts";

/** What `stage.on` can listen for, and what each listener is handed. */
export interface StageEvents {
  frame: Frame;
  /** Ids that are in this frame and were not in the last. Comes before the `frame` event. */
  droneAdded: number[];
  droneRemoved: number[];
  /** About once a second. */
  status: Status;
  /** On connection, and whenever it changes. */
  roster: Roster;
  /** True when the stream opens, false when it drops. The client reconnects by itself. */
  connection: boolean;
  /** A message could not be read. The client asks for a keyframe and carries on. */
  error: Error;
}

export interface Status {
  stats: Stats;
  problems: Problem[];
  heartbeatTimeoutS: number;
  /** Where senders should aim. */
  udpPorts: number[];
  /** For stations that have not chosen their own. */
  smoothing: number;
  anchor: Anchor;
  /** The drones of the roll call, like `1,5-9`; empty if none is set. */
  expectedIds: string;
}

/** What changes slowly: the drones that frames leave out, and the health of real aircraft. */
export interface Roster {
  /** Heard, but with no position yet. */
  connectingIds: Uint16Array;
  lostIds: Uint16Array;
  /** x, y, z of each lost drone; NaN if it never had a position. */
  lostPositionsCm: Float32Array;
  /** When each was last heard, on the gateway's clock. */
  lostHeardAtMs: Float64Array;
  /** The drones that report MAVLink, lost ones too. */
  aircraftIds: Uint16Array;
  /** For each aircraft; 255 if unknown. */
  batteryPercents: Uint8Array;
  /** For each aircraft: 0–1 none, 2 2D, 3 3D, 4 DGPS, 5 RTK float, 6 RTK fixed; 255 if unknown. */
  gpsFixes: Uint8Array;
}

export function statusFromWire(status: wire.StageStatus): Status {
  return {
    stats: statsFromWire(status),
    problems: status.problems.map(problemFromWire),
    heartbeatTimeoutS: status.heartbeatTimeoutS,
    udpPorts: status.udpPorts,
    smoothing: status.smoothing,
    anchor: anchorFromWire(status.anchor),
    expectedIds: status.expectedIds,
  };
}

export function rosterFromWire(roster: wire.Roster): Roster {
  return {
    connectingIds: columnOf(Uint16Array, roster.connectingIds),
    lostIds: columnOf(Uint16Array, roster.lostIds),
    lostPositionsCm: columnOf(Float32Array, roster.lostPositionsCm),
    lostHeardAtMs: columnOf(Float64Array, roster.lostHeardAtMs),
    aircraftIds: columnOf(Uint16Array, roster.aircraftIds),
    batteryPercents: roster.batteryPercents,
    gpsFixes: roster.gpsFixes,
  };
}
