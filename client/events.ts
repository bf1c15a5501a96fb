import type * as api from "#contract/api/schemas.ts";
import type { View } from "#contract/api/view-schemas.ts";
import type { HealthGroup } from "#contract/health/fleet-health.ts";
import type { ScreenBackground, ScreenState } from "#contract/limits/programme.ts";
import type { Limits } from "#contract/limits/safety-limits.ts";
import type { DmxLevels } from "#contract/stream/dmx-levels.ts";
import type { Frame } from "#contract/stream/frame.ts";
import type { TelemetryColumns } from "#contract/telemetry/columns.ts";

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
  /** Every aircraft that reports any. On connection, and whenever it changes. Null while the state service is silent. */
  health: HealthGroup[] | null;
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
  /** With the layer `dmx`: every universe that a desk drives. At first, and whenever any changes. */
  dmx: DmxLevels;
  /** On connection, and whenever the hold or the lock changes. */
  command: api.Command;
  /** The gateway wants a sign-in, or the token has been revoked. The value says which. The client keeps trying. */
  refused: string;
  /** On connection, and whenever it changes. */
  standing: Standing;
  /** On connection, and whenever it changes. */
  venue: api.Venue;
  /** On connection, and whenever it changes. */
  programme: api.ProgrammeSettings;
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
  stats: api.Stats;
  problems: api.Problem[];
  heartbeatTimeoutS: number;
  /** The ports that senders should send to. */
  udpPorts: number[];
  /** For stations that have not chosen their own. */
  smoothing: number;
  anchor: api.Anchor;
  /** The drones of the roll call, like `1,5-9`; empty if none is set. */
  expectedIds: string;
  /** Changes when the state service restarts, and so forgets the drones. Empty while it is down. */
  epoch: string;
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
  /** Drones in the frames that have reported no colour. Frames give them white. */
  colorlessIds: Uint16Array;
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
export interface Safety extends Omit<api.LiveSafety, "limits" | "offenderIds"> {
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
  shows: api.ShowSummary[];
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

/**
 * `showTimeAt(transport, stage.now())` gives the show time at any moment. While the show plays, or `countdownS` or
 * the fleet's clock runs, it comes once a second, and its times are those at `atMs`.
 */
export interface TransportEvent extends api.Transport {
  /** When it was `timeS`, on the gateway's clock. */
  atMs: number;
}

export interface Ownership {
  backends: api.Backend[];
  bindings: api.Binding[];
}

/** What a station reports about itself. */
export interface StationReport {
  name?: string;
  /** How often it can draw. */
  fps?: number;
  hidden?: boolean;
  kiosk?: boolean;
  /** The station whose `camera` events it wants. */
  follows?: string | null;
  /** Lists it as a screen of the programme, or with `undefined` no longer. */
  screen?: { state: ScreenState; background: ScreenBackground | undefined } | undefined;
}

export interface Standing {
  /** This station's id in the list. */
  id: string;
  /** Somebody wants what it gives to `shareCamera`. */
  isFollowed: boolean;
}

/** What an operator wants this station to do. What is undefined stays as it is. */
export interface Push {
  view: View | undefined;
  follow: string | null | undefined;
  kiosk: boolean | undefined;
}

export interface FollowedCamera {
  stationId: string;
  name: string;
  view: View;
  /** The stations through which it came to that one. */
  viaIds: string[];
}
