export type { Backend, Binding, BindRequest } from "../lib/api/binding-schemas.ts";
export type { Config, ConfigChange, NetworkInterface } from "../lib/api/config-schemas.ts";
export type {
  Key,
  RevisedSection,
  SectionDocument,
  SectionRows,
  ShowDocument,
  TrackList,
} from "../lib/api/editing-schemas.ts";
export type { ImportOptions, Placement, ShowAudio } from "../lib/api/import-schemas.ts";
export type { Cue, ShowChange, ShowSample, ShowSummary, Transport, TransportChange } from "../lib/api/show-schemas.ts";
export type { Problem, ProblemDetails, ServiceInfo, Source, Stats } from "../lib/api/status-schemas.ts";
export type { Anchor, Drone, DronePage, PositionCm, RollCall } from "../lib/api/swarm-schemas.ts";
export type { CurveName, Interpolation } from "../lib/curves/section-pack.ts";
export { showTimeAt } from "../lib/shows/playhead.ts";
export { type Feed, type Frame, isStale, type Mode } from "../lib/stream/frame.ts";
export { Api, type BakeOptions, type Cancellable, type EditOptions, type Override, type SectionRef } from "./api.ts";
export type { Job, Library, Ownership, Roster, StageEvents, Status, TransportEvent } from "./events.ts";
export { ApiError } from "./http.ts";
export type { Poses } from "./poses.ts";
export { type ConnectOptions, connect, Stage } from "./stage.ts";
export type { DroneQuery } from "./swarm-api.ts";
