import type { ReadonlySignal } from "@preact/signals";
import type { Attitudes, Deviations, Drone, DroneMessage, Fence, Roster, Safety, ShowSummary } from "#client/index.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { FrameReceiver } from "../frames/frame-receiver.ts";
import type { Owners } from "../link/owners.ts";
import type { PictureHealth } from "../link/picture-health.ts";

export type AircraftNames = ReadonlyMap<number, string>;

export interface ShownMessage extends Pick<DroneMessage, "severity" | "text"> {
  /** ISO 8601. Unset in a recording that has no date. */
  time: string | undefined;
  /** The time of day, as it is printed beside the message. */
  timeText: string;
}

/** What is known beside the frames. */
export interface PictureFacts {
  roster: Roster;
  health: PictureHealth;
  /** Without this, a drone that has no health may have had some. */
  isHealthKnown: boolean;
  owners: Owners;
  /** Undefined where violations are not known drone by drone. */
  safety: Safety | undefined;
  /** The drones that break a limit. Unlike `safety`, a recording has them too, as far as its alarms list them. */
  offenderIds: Uint16Array | undefined;
  hasPlan: boolean;
  hasGhosts: boolean;
  deviations: Deviations | undefined;
  /** Of the drones given to `watchAttitudes`. */
  attitudes: Attitudes | undefined;
  /** The roll call, like `1,5-9`. */
  expectedIds: string;
  /** Null if none is set, and undefined while that is not known. */
  anchor: GeoPoint | null | undefined;
  /** Undefined where today's apply. */
  fences: readonly Fence[] | undefined;
  /** The show on the transport, if that has to do with the picture. */
  loadedShow: ShowSummary | undefined;
  /** Sync is stopped, so the frames stand still while the other facts go on. */
  isFrozen: boolean;
  /** Time passes in the picture. */
  isMoving: boolean;
}

export type FactSignals = { readonly [Name in keyof PictureFacts]: ReadonlySignal<PictureFacts[Name]> };

/** Where a station's picture comes from: the stream, or a recording under review. */
export interface PictureSource {
  /** Tells its answers from those of any other source. */
  readonly key: string;
  readonly receivers: Record<"frame" | "plan", FrameReceiver>;
  readonly facts: FactSignals;
  /** The time that is shown, on the clock of its frames. */
  timeMs(): number;
  watchAttitudes(ids: readonly number[]): void;
  /** Undefined for a drone that is neither there nor lost. */
  readDrone(id: number): Promise<Drone | undefined>;
  /** Oldest first. */
  readMessages(id: number): Promise<ShownMessage[]>;
  readNames(): Promise<AircraftNames>;
}
