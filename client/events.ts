import type { Command } from "#contract/api/access-schemas.ts";
import type { Backend, Binding } from "#contract/api/binding-schemas.ts";
import type { LiveSafety } from "#contract/api/safety-schemas.ts";
import type { ShowSummary, Transport } from "#contract/api/show-schemas.ts";
import type { Problem, Stats } from "#contract/api/status-schemas.ts";
import type { Anchor } from "#contract/api/swarm-schemas.ts";
import type { Venue } from "#contract/api/venue-schemas.ts";
import type { Limits, LiveKind } from "#contract/limits/safety-limits.ts";
import type { Frame } from "#contract/stream/frame.ts";
import { type TelemetryColumns, telemetryFromRoster } from "#contract/telemetry/columns.ts";
import { backendFromWire, bindingFromWire, summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import { anchorFromWire, problemFromWire, statsFromWire } from "#contract/wire/status-from-wire.ts";
import { columnOf } from "#core/drones/columns.ts";
import type * as wire from "#proto";
import type { FollowedCamera, Push, Standing } from "./station-events.ts";

/** What `stage.on` can listen for, and what each listener is handed. */
export interface StageEvents {
  frame: Frame;
  /** Ids that are in this frame and were not in the last. Comes before the `frame` event. */
  droneAdded: number[];
  droneRemoved: number[];
  /** Of the drones given to `watchAttitudes`: at first, and then before each frame that changes any of them. */
  attitudes: Attitudes;
  /** About once a second. */
  status: Status;
  /** On connection, and whenever it changes. */
  roster: Roster;
  /** These three also come on connection, and whenever they change. */
  shows: Library;
  transport: TransportEvent;
  ownership: Ownership;
  /** Both come on connection, and whenever they change. Null while the safety service is silent. */
  safety: Safety | null;
  limits: Limits;
  /** With a layer: where the loaded show has its drones. It has none while the clock is stopped. */
  plan: Frame;
  comparison: Deviations;
  /** On connection, and whenever the hold or the lock changes. */
  command: Command;
  /** The gateway wants a sign-in, or the token has been revoked. The value says which. The client keeps trying. */
  refused: string;
  /** On connection, and whenever it changes. */
  standing: Standing;
  /** On connection, and whenever it changes. */
  venue: Venue;
  push: Push;
  /** From the station that this one follows: when its camera moves, and about once a second. */
  camera: FollowedCamera;
  /** True when the stream opens, false when it drops. The client reconnects by itself. */
  connection: boolean;
  /** A message could not be read. The client asks for a keyframe and carries on. */
  error: Error;
}

export interface Attitudes {
  /** Every watched drone, ascending. */
  ids: Uint16Array;
  /** Roll, pitch, yaw for each. All 0 for a drone that has no attitude or is not on stage. */
  attitudesDeg: Float32Array;
  /** When the gateway sent them. */
  timeMs: number;
}

export interface Status {
  stats: Stats;
  problems: Problem[];
  heartbeatTimeoutS: number;
  /** The ports that senders should send to. */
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
  /** For each aircraft: the fields that the fleet table shows, by name. A field that is left out is unknown. */
  telemetry: TelemetryColumns;
  /** Real aircraft whose id a backend drives without permission to hide them, and x, y, z of each (NaN if unknown). */
  shadowedIds: Uint16Array;
  shadowedPositionsCm: Float32Array;
}

/** The violations of the limits in force. */
export interface Safety extends Omit<LiveSafety, "limits" | "offenderIds"> {
  offenderIds: Uint16Array;
  /** For each offender: bit `n` is set if it breaks `FINDING_KINDS[n]`. */
  offenderKinds: Uint8Array;
  /** Real aircraft that break a limit while a backend hides them, and x, y, z of each. */
  hiddenOffenderIds: Uint16Array;
  hiddenOffenderPositionsCm: Float32Array;
}

/** How far the drones on stage are from the plan. */
export interface Deviations {
  /** Null while nothing is compared. */
  showId: string | null;
  timeS: number;
  maxDeviationM: number;
  ids: Uint16Array;
  deviationsM: Float32Array;
  missingIds: Uint16Array;
  unplannedIds: Uint16Array;
}

export interface Library {
  shows: ShowSummary[];
  jobs: Job[];
}

/** A long-running task. */
export interface Job {
  id: string;
  kind: string;
  name: string;
  /** From 0 to 1; null while that cannot be told. */
  progress: number | null;
}

/** `showTimeAt(transport, stage.now())` gives the show time at any moment. While playing, it comes once a second. */
export interface TransportEvent extends Transport {
  /** When it was `timeS`, on the gateway's clock. */
  atMs: number;
}

export interface Ownership {
  backends: Backend[];
  bindings: Binding[];
}

export function attitudesFromWire(attitudes: wire.StreamAttitudes, timeMs: number): Attitudes {
  const ids = columnOf(Uint16Array, attitudes.ids);
  return { ids, attitudesDeg: columnOf(Float32Array, attitudes.attitudesDeg, ids.length * 3), timeMs };
}

export function libraryFromWire({ shows, jobs }: wire.ShowList): Library {
  return {
    shows: shows.map(summaryFromWire),
    jobs: jobs.map(({ id, kind, name, progress }) => ({ id, kind, name, progress: progress ?? null })),
  };
}

export function ownershipFromWire({ backends, bindings }: wire.Ownership): Ownership {
  return { backends: backends.map(backendFromWire), bindings: bindings.map(bindingFromWire) };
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

export function safetyFromWire(status: wire.SafetyStatus): Safety | null {
  if (status.isSilent) return null;
  return {
    limitsShowId: status.limitsShowId || null,
    checkedDrones: status.checkedDrones,
    uncheckedDrones: status.uncheckedDrones,
    coveredDrones: status.coveredDrones,
    closestM: status.closestM ?? null,
    violations: status.violations.map(({ kind, droneIds, droneCount, value, limit, isHidden, fenceName }) => ({
      kind: kind as LiveKind,
      ...{ droneIds, droneCount, value, limit, isHidden },
      ...(fenceName !== undefined && { fenceName }),
    })),
    totalViolations: status.totalViolations,
    isSkipping: status.isSkipping,
    offenderIds: columnOf(Uint16Array, status.offenderIds),
    offenderKinds: status.offenderKinds,
    hiddenOffenderIds: columnOf(Uint16Array, status.hiddenOffenderIds),
    hiddenOffenderPositionsCm: columnOf(Float32Array, status.hiddenOffenderPositionsCm),
  };
}

export function deviationsFromWire(comparison: wire.Comparison): Deviations {
  return {
    showId: comparison.showId || null,
    timeS: comparison.timeS,
    maxDeviationM: comparison.maxDeviationM,
    ids: columnOf(Uint16Array, comparison.ids),
    deviationsM: columnOf(Float32Array, comparison.deviationsM),
    missingIds: columnOf(Uint16Array, comparison.missingIds),
    unplannedIds: columnOf(Uint16Array, comparison.unplannedIds),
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
    telemetry: telemetryFromRoster(roster),
    shadowedIds: columnOf(Uint16Array, roster.shadowedIds),
    shadowedPositionsCm: columnOf(Float32Array, roster.shadowedPositionsCm),
  };
}
