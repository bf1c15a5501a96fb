export type {
  AuditEntry,
  Claim,
  Command,
  CreatedToken,
  Role,
  Session,
  TokenInfo,
  TokenRequest,
} from "../lib/api/access-schemas.ts";
export type { Backend, Binding, BindRequest } from "../lib/api/binding-schemas.ts";
export type {
  CheckRequest,
  CheckResult,
  Dropout,
  Finding,
  FlightComparison,
  RecordingPlan,
  Unchecked,
} from "../lib/api/check-schemas.ts";
export type { Config, ConfigChange, NetworkInterface } from "../lib/api/config-schemas.ts";
export type { DropBreach, DropZone, FoundDropZone, StoredDropZone } from "../lib/api/drop-zone-schemas.ts";
export type {
  Key,
  RevisedSection,
  SectionDocument,
  SectionRows,
  ShowDocument,
  TrackList,
} from "../lib/api/editing-schemas.ts";
export type { FenceFile, KindAnswer, KindQuestion } from "../lib/api/fence-file-schemas.ts";
export type { ImportOptions } from "../lib/api/import-schemas.ts";
export type { LimitsInput } from "../lib/api/limit-schemas.ts";
export type { CreatedRoute, RouteOptions, RoutePreview, RouteSummary } from "../lib/api/route-schemas.ts";
export type { Comparison, LiveSafety, Slot, SlotTable, Violation } from "../lib/api/safety-schemas.ts";
export type { ShowControl, ShowControlChange } from "../lib/api/show-control-schemas.ts";
export type {
  Cue,
  Placement,
  ShowAudio,
  ShowChange,
  ShowSample,
  ShowSummary,
  Transport,
  TransportChange,
} from "../lib/api/show-schemas.ts";
export type {
  ConditionsChange,
  FailureOrder,
  Rehearsal,
  RehearsalRequest,
  Simulator,
} from "../lib/api/simulator-schemas.ts";
export type { PushRequest, StationInfo } from "../lib/api/station-schemas.ts";
export type { Problem, ProblemDetails, ServiceInfo, Source, Stats } from "../lib/api/status-schemas.ts";
export type { Anchor, Drone, DronePage, PositionCm, RollCall } from "../lib/api/swarm-schemas.ts";
export type { Place, Terrain, Tileset, Venue, VenueAsset, VenueChange, VenueModel } from "../lib/api/venue-schemas.ts";
export type { CurveName, Interpolation } from "../lib/curves/section-pack.ts";
export { type Fence, FINDING_KINDS, type FindingKind, type Limits, PRESETS } from "../lib/safety/limits.ts";
export type { Verdict } from "../lib/safety/verdict.ts";
export { showTimeAt } from "../lib/shows/playhead.ts";
export type { Conditions } from "../lib/simulation/conditions.ts";
export { type Feed, type Frame, isStale, type Mode } from "../lib/stream/frame.ts";
export type { Layer } from "../lib/stream/layers.ts";
export type { StationLabel } from "../lib/stream/station-label.ts";
export type { HeightField } from "../lib/terrain/height-field.ts";
export type { View } from "../lib/views/view.ts";
export { Api, type BakeOptions, type EditOptions, type Override, type SectionRef } from "./api.ts";
export type {
  Attitudes,
  Deviations,
  Job,
  Library,
  Ownership,
  Roster,
  Safety,
  StageEvents,
  Status,
  TransportEvent,
} from "./events.ts";
export { ApiError, type Cancellable } from "./http.ts";
export type { Poses } from "./poses.ts";
export { type ConnectOptions, connect, Stage } from "./stage.ts";
export type { FollowedCamera, Push, Standing, StationReport } from "./station-events.ts";
export type { DroneQuery } from "./swarm-api.ts";
