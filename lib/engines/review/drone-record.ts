// What the review keeps of one drone's whole recording. It is plain data, in which NaN is unknown.
import type { TextSeverity } from "#contract/telemetry/texts.ts";

export interface FlightRecord {
  takeOffS: number;
  isTakeOffSeen: boolean;
  landingS: number;
  /** Its last position in the air, or its landing. */
  untilS: number;
  startV: number;
  startPercent: number;
  endV: number;
  endPercent: number;
  worstDeviationM: number;
  deviationSumM: number;
  deviations: number;
  dropouts: number;
  hasHadFix: boolean;
  /** The steps in which it was a real aircraft, less those in which a playback or another sender had its id. */
  aircraftSteps: number;
  /** How far the plan was above it as it landed. */
  belowPlanM: number;
  /** When each reason of its health first stood. */
  reasons: Record<string, number>;
}

export interface Span {
  fromS: number;
  toS: number;
}

export interface Sag {
  fromS: number;
  /** At its worst: how many times the allowed loss it had, its reading, and the fleet's. */
  excess: number;
  value: number;
  fleet: number;
}

export interface Pass {
  otherId: number;
  timeS: number;
  distanceM: number;
}

export interface DroneRecord {
  id: number;
  name?: string;
  isAircraft?: true;
  isSimulated?: true;
  hasHealth?: true;
  hasBattery?: true;
  flights: FlightRecord[];
  /** `frameS` is the time of the frame that brought it. `silentS` is set while that is too long ago. */
  last?: {
    timeS: number;
    frameS: number;
    positionCm: number[];
    heightM: number;
    isAirborne: boolean;
    silentS?: number;
  };
  /** The first of them, and the longest. */
  dropouts: Span[];
  dropoutCount: number;
  /** While these lasted, it repeated a position that it then leapt from. */
  freezes: Span[];
  /** Its position stopped harder than it can, and has not moved since. */
  stoppedDeadS?: number;
  stray?: { fromS: number; worstM: number; limitM: number };
  voltageSag?: Sag;
  chargeSag?: Sag;
  nearest?: Pass & { isAloft: boolean };
  /** The closest of those that were too close, and when the first was. */
  tooClose?: Pass & { fromS: number };
  /** Since when each reason has stood, until its first take-off. */
  groundReasons?: Record<string, number>;
  /** Its first warning, and the first of the worst severity if that is another. */
  said: Array<{ timeS: number; text: string; severity: TextSeverity }>;
  /** When it first raised each problem. */
  alarms?: Record<string, number>;
}

/** What a whole recording came to. */
export interface FlightFacts {
  /** By row. */
  drones: DroneRecord[];
  untilS: number;
  hasSampleTimes: boolean;
  /** Unset without a plan. */
  plannedIds: Uint16Array | undefined;
  gaps: { count: number; fromS: number };
  damage: Span[];
  lacksEvents: boolean;
}
