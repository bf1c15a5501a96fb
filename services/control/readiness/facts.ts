// What readiness is judged from, besides the crew's record. proto/swarmstage/v1/readiness.proto describes the columns.
import type { Grounding } from "#contract/api/logbook-schemas.ts";
import type { ReadinessShow } from "#contract/api/readiness-schemas.ts";
import type { RecorderStatus } from "#contract/api/show-schemas.ts";
import type { HealthGroup } from "#contract/health/fleet-health.ts";

export interface Fleet {
  ids: Uint16Array;
  presences: Uint8Array;
  positionsCm: Float32Array;
  headingsDeg: Float32Array;
  unheardIds: Uint16Array;
  simulatedIds: Uint16Array;
  names: ReadonlyMap<number, string>;
  hasSenderConflict: boolean;
  health: readonly HealthGroup[];
}

export interface Launch {
  show: ReadinessShow;
  fingerprint: string;
  aircraftIds: Uint16Array;
  positionsCm: Float32Array;
  headingsDeg: Float32Array;
  unassignedSlots: number[];
}

export interface Facts {
  /** Unset if state does not answer. */
  fleet: Fleet | undefined;
  /** Null while no show is compared, and unset if the sequencer does not answer. */
  launch: Launch | null | undefined;
  /** Unset if the sequencer does not answer. */
  recorder: RecorderStatus | undefined;
  /** Unset if they cannot be read. */
  groundings: readonly Grounding[] | undefined;
  downServices: string[];
}
