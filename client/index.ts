export type {
  AuditEntry,
  Claim,
  Command,
  CreatedToken,
  Role,
  Session,
  TokenInfo,
  TokenRequest,
} from "#contract/api/access-schemas.ts";
export type { Backend, Binding, BindRequest } from "#contract/api/binding-schemas.ts";
export type {
  CheckRequest,
  CheckResult,
  Dropout,
  Finding,
  FlightComparison,
  RecordingPlan,
  Unchecked,
} from "#contract/api/check-schemas.ts";
export type { Config, ConfigChange, NetworkInterface, SettingFlag } from "#contract/api/config-schemas.ts";
export type { DmxInput, DmxSource, DmxUniverse } from "#contract/api/dmx-schemas.ts";
export type { DropBreach, DropZone, FoundDropZone, StoredDropZone } from "#contract/api/drop-zone-schemas.ts";
export type {
  Key,
  KeyEdit,
  KeyEditResult,
  RevisedSection,
  SectionDocument,
  SectionRows,
  ShowDocument,
  TrackList,
} from "#contract/api/editing-schemas.ts";
export type { FenceFile, KindAnswer, KindQuestion } from "#contract/api/fence-file-schemas.ts";
export type { FleetFit } from "#contract/api/fit-schemas.ts";
export type { CreatedRoute, RouteOptions, RoutePreview, RouteSummary } from "#contract/api/flight-path-schemas.ts";
export type { Health } from "#contract/api/health-schemas.ts";
export type { ImportOptions } from "#contract/api/import-schemas.ts";
export type { LimitsInput } from "#contract/api/limit-schemas.ts";
export type { Footprint, Volumes, VolumesRequest } from "#contract/api/permit-schemas.ts";
export type {
  Programme,
  ProgrammeChange,
  ProgrammeScreen,
  ProgrammeSettings,
} from "#contract/api/programme-schemas.ts";
export type {
  ChecklistItem,
  Readiness,
  ReadinessReason,
  ReasonOverride,
  SignOff,
  SlotTolerances,
} from "#contract/api/readiness-schemas.ts";
export type { Comparison, LiveSafety, Slot, SlotTable, Violation } from "#contract/api/safety-schemas.ts";
export type { ShowControl, ShowControlChange } from "#contract/api/show-control-schemas.ts";
export type {
  Cue,
  Placement,
  ShowAudio,
  ShowChange,
  ShowSample,
  ShowSummary,
  Transport,
  TransportChange,
} from "#contract/api/show-schemas.ts";
export type {
  ConditionsChange,
  FailureOrder,
  Rehearsal,
  RehearsalRequest,
  Simulator,
} from "#contract/api/simulator-schemas.ts";
export type { PushRequest, StationInfo } from "#contract/api/station-schemas.ts";
export type { Problem, ProblemDetails, ServiceInfo, Source, Stats } from "#contract/api/status-schemas.ts";
export type { Anchor, Drone, DroneMessage, DronePage, PositionCm, RollCall } from "#contract/api/swarm-schemas.ts";
export type {
  AudienceArea,
  Place,
  Terrain,
  Tileset,
  Venue,
  VenueAsset,
  VenueChange,
  VenueModel,
} from "#contract/api/venue-schemas.ts";
export type {
  ChangedShow,
  ShowApproval,
  ShowVersion,
  ShowVersions,
  VersionChanges,
} from "#contract/api/version-schemas.ts";
export type { View } from "#contract/api/view-schemas.ts";
export { type HealthGroup, type HealthState, healthById } from "#contract/health/fleet-health.ts";
export type { Verdict } from "#contract/limits/api-enums.ts";
export { type Fence, FINDING_KINDS, type FindingKind, type Limits, PRESETS } from "#contract/limits/safety-limits.ts";
export type { CurveName, Interpolation } from "#contract/limits/show-limits.ts";
export type { Conditions } from "#contract/limits/simulation-conditions.ts";
export type { DmxLevels } from "#contract/stream/dmx-levels.ts";
export { type Feed, type Frame, isStale, type Layer, type Mode } from "#contract/stream/frame.ts";
export type { StationLabel } from "#contract/stream/station-label.ts";
export { showTimeAt } from "#core/time/playhead.ts";
export type { HeightField } from "#model/terrain/height-field.ts";
export { Api, type Poses } from "./api.ts";
export type {
  Attitudes,
  Deviations,
  FollowedCamera,
  Job,
  Library,
  Ownership,
  Push,
  Roster,
  Safety,
  StageEvents,
  Standing,
  StationReport,
  Status,
  TransportEvent,
} from "./events.ts";
export { ApiError, type Cancellable } from "./http.ts";
export type { BakeOptions, DroneQuery, EditOptions, Override, SectionRef } from "./signatures.ts";
export { type ConnectOptions, connect, Stage } from "./stage.ts";
