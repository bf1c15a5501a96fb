// The API's objects that cross the bus whole. A field that is added to one of them needs a line in its message too.
import * as wire from "#proto";
import type { Groundings } from "../api/logbook-schemas.ts";
import type { Readiness } from "../api/readiness-schemas.ts";
import type {
  OscSettings,
  OscStatus,
  ShowControlChange,
  TimecodeSettings,
  TimecodeStatus,
} from "../api/show-control-schemas.ts";
import type { FleetStart, RecorderStatus } from "../api/show-schemas.ts";
import type { ConditionsChange, FailureOrder, Simulator } from "../api/simulator-schemas.ts";
import type { Venue, VenueChange } from "../api/venue-schemas.ts";
import type { Limits, LimitsChange } from "../limits/safety-limits.ts";
import { type Codec, codecOf } from "./codec.ts";

export const limitsCodec: Codec<Limits, typeof wire.LimitsSchema> = codecOf(wire.LimitsSchema);
export const limitsChangeCodec: Codec<
  LimitsChange & { revision?: number | undefined },
  typeof wire.LimitsChangeSchema
> = codecOf(wire.LimitsChangeSchema);
export const readinessCodec: Codec<Readiness, typeof wire.ReadinessSchema> = codecOf(wire.ReadinessSchema);
export const groundingsCodec: Codec<Groundings, typeof wire.GroundingsSchema> = codecOf(wire.GroundingsSchema);
export const venueCodec: Codec<Venue, typeof wire.VenueSchema> = codecOf(wire.VenueSchema);
export const venueChangeCodec: Codec<VenueChange & { ifRevision?: number | undefined }, typeof wire.VenueChangeSchema> =
  codecOf(wire.VenueChangeSchema);
export const conditionsCodec: Codec<ConditionsChange, typeof wire.ConditionsSchema> = codecOf(wire.ConditionsSchema);
export const failureCodec: Codec<FailureOrder, typeof wire.FailureRequestSchema> = codecOf(wire.FailureRequestSchema);
export const simulatorCodec: Codec<Simulator, typeof wire.SimulatorStateSchema> = codecOf(wire.SimulatorStateSchema);
export const showControlChangeCodec: Codec<ShowControlChange, typeof wire.ShowControlChangeSchema> = codecOf(
  wire.ShowControlChangeSchema,
);
export const portSettingsCodec: Codec<OscSettings | TimecodeSettings, typeof wire.PortSettingsSchema> = codecOf(
  wire.PortSettingsSchema,
);
export const partialPortSettingsCodec: Codec<ShowControlChange["osc"], typeof wire.PartialPortSettingsSchema> = codecOf(
  wire.PartialPortSettingsSchema,
);
export const timecodeStatusCodec: Codec<TimecodeStatus, typeof wire.TimecodeStatusSchema> = codecOf(
  wire.TimecodeStatusSchema,
);
export const oscStatusCodec: Codec<OscStatus, typeof wire.OscStatusSchema> = codecOf(wire.OscStatusSchema);
export const fleetStartCodec: Codec<FleetStart, typeof wire.FleetStartSchema> = codecOf(wire.FleetStartSchema);
export const recorderStatusCodec: Codec<RecorderStatus, typeof wire.RecorderStatusSchema> = codecOf(
  wire.RecorderStatusSchema,
);
