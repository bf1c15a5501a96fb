// The methods of `Api` that take positional arguments, each as a function from those to its endpoint's input.
// An endpoint that is not listed here has a method too, which takes the input itself.
import type * as api from "#contract/api/schemas.ts";
import type { EndpointName } from "#contract/endpoints/table.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { Cancellable, EndpointInput } from "./http.ts";

/** With `revision`, a change is refused with 412 if someone else has made one since. */
export interface EditOptions {
  revision?: number | undefined;
}

export interface Override {
  /** Real aircraft may be hidden. Without it, a command that would hide one is a 409 whose `reason` is `aircraft`. */
  overrideAircraft?: boolean;
}

interface SeekOptions extends Override {
  /** A clock that is not playing may pass the last key of a show of curves. */
  pastEnd?: boolean;
}

/** A track is named by its place in the show, from 0. */
export interface SectionRef {
  showId: string;
  track: number;
  droneId: number;
}

export interface BakeOptions {
  name?: string;
  /** How far the curves may stray from the recording. */
  toleranceCm?: number;
  toleranceDeg?: number;
  toleranceColor?: number;
}

export interface DroneQuery {
  ids?: Ids;
  /** Lost drones are listed only when asked for. */
  status?: api.Drone["status"];
  offset?: number;
  /** 1,000 unless given; 65,536 at most. */
  limit?: number;
}

/** A list, or text such as `1,5-9`. */
type Ids = string | readonly number[];
type Upload = Blob | Uint8Array;
/** `ingest` names an instance, and is needed only where there are several. */
type IngestQuery = { ingest?: string };
export type AssetQuery = { kind: api.VenueAsset["kind"]; filename?: string };

/** A blank `ids` would mean all drones, so an empty list is sent as a lone comma. */
const textOf = (ids: Ids | undefined) => (typeof ids === "object" ? formatIdRanges(ids) || "," : ids);
const byId = (id: string) => ({ params: { id } });
const revisionOf = (options: EditOptions = {}) => ({ revision: options.revision });
const signalOf = (options: Cancellable = {}) => ({ signal: options.signal });
const editById = (id: string, options?: EditOptions) => ({ ...byId(id), ...revisionOf(options) });
const editTrack = (id: string, track: number, options?: EditOptions) => ({
  params: { id, track },
  ...revisionOf(options),
});
const job = <Body>(id: string, body: Body, options?: Cancellable) => ({ ...byId(id), body, ...signalOf(options) });
const upload = <Query>(file: Upload, query: Query, options?: Cancellable) => ({ file, query, ...signalOf(options) });
const sectionOf = ({ showId: id, track, droneId }: SectionRef) => ({ params: { id, track, droneId } });
const overriding = (override: Override = {}) => ({ body: override });
const ofIngest = (query: IngestQuery = {}) => ({ query });
const gpsLog = (file: Upload, query: api.RouteOptions = {}, options?: Cancellable) => upload(file, query, options);

export const SIGNATURES = {
  getDrones: ({ ids, status, ...query }: DroneQuery = {}) => ({
    // The gateway refuses `unknown`, which only an answer can have.
    query: { ...query, ids: textOf(ids), status: status as Exclude<typeof status, "unknown"> },
  }),
  getDrone: (id: number) => ({ params: { id } }),
  getDroneMessages: (id: number) => ({ params: { id } }),
  /** Of the given drones; otherwise of the setting `expectedIds` or, without that, of all that were seen. */
  getRollCall: (ids?: Ids) => ({ query: { ids: textOf(ids) } }),
  retireService: (name: string) => ({ params: { name } }),
  setAnchor: (place: GeoPoint) => ({ body: place }),
  toLocal: ({ latitude, longitude, altitudeM }: GeoPoint) => ({ query: { latitude, longitude, altitudeM } }),
  getConfig: ofIngest,
  patchConfig: (change: api.ConfigChange, query: IngestQuery = {}) => ({ query, body: change }),
  getInterfaces: ofIngest,
  getSettingFlags: ofIngest,
  patchShowControl: (change: api.ShowControlChange) => ({ body: change }),

  createShow: (document: api.ShowDocument | Blob, options?: Cancellable) => ({ body: document, ...signalOf(options) }),
  /** Several files go in one ZIP. Progress comes with the stream's `shows` event. */
  importShow: (file: Upload, query: api.ImportOptions = {}, options?: Cancellable) => upload(file, query, options),
  getShow: byId,
  patchShow: (id: string, change: api.ShowChange, options?: EditOptions) => ({
    ...editById(id, options),
    body: change,
  }),
  deleteShow: editById,
  sampleShow: (id: string, timeS: number, ids?: Ids) => ({ ...byId(id), query: { timeS, ids: textOf(ids) } }),
  /** The file is the response's body. */
  exportShow: (
    id: string,
    format: string,
    { signal, ids, ...options }: Cancellable & { rateHz?: number; ids?: Ids; fromS?: number; toS?: number } = {},
  ) => ({
    ...byId(id),
    query: { format, ids: textOf(ids), ...options },
    signal,
  }),
  getDroneNames: byId,
  /** The file is the response's body. */
  getAudio: (showId: string, options?: Cancellable) => ({ ...byId(showId), ...signalOf(options) }),
  setAudio: (
    showId: string,
    file: Upload,
    query: { filename?: string; offsetS?: number } = {},
    options?: EditOptions,
  ) => ({ ...editById(showId, options), file, query }),
  deleteAudio: editById,
  bakeShow: (id: string, body: BakeOptions = {}, options?: Cancellable) => job(id, body, options),
  startRecording: (recording: { name?: string; source?: "live" | "shown" } = {}) => ({ body: recording }),
  stopRecording: byId,
  /** A GPS log without times is refused with 422, unless `speedMps` is given. */
  previewRoute: gpsLog,
  createRoute: gpsLog,

  getTracks: byId,
  addTrack: (
    showId: string,
    track: { name: string; index?: number; sections?: api.SectionDocument[] },
    options?: EditOptions,
  ) => ({ ...editById(showId, options), body: track }),
  patchTrack: (id: string, track: number, change: { name: string }, options?: EditOptions) => ({
    ...editTrack(id, track, options),
    body: change,
  }),
  deleteTrack: editTrack,
  getSections: (id: string, track: number, query: { offset?: number; limit?: number } = {}) => ({
    params: { id, track },
    query,
  }),
  addSection: (id: string, track: number, section: api.SectionDocument, options?: EditOptions) => ({
    ...editTrack(id, track, options),
    body: section,
  }),
  getSection: sectionOf,
  /** Each curve that is given is replaced whole; an empty list removes it. */
  patchSection: (
    section: SectionRef,
    change: { isRecording?: boolean; curves?: Partial<Record<CurveName, api.Key[]>> },
    options?: EditOptions,
  ) => ({ ...sectionOf(section), body: change, ...revisionOf(options) }),
  deleteSection: (section: SectionRef, options?: EditOptions) => ({ ...sectionOf(section), ...revisionOf(options) }),
  /** `editKeys(id, { curves: ["z"], startS: 40, endS: 50, moveValue: -30 })` lowers every drone by 30 cm. */
  editKeys: (id: string, body: api.KeyEdit, options?: EditOptions) => ({ ...editById(id, options), body }),
  undoKeyEdit: (id: string, body: { revision: number; overwrite?: boolean }, options?: EditOptions) => ({
    ...editById(id, options),
    body,
  }),

  /** Null unloads. */
  loadShow: (showId: string | null, mode?: Exclude<api.Transport["mode"], "unknown">) => ({ body: { showId, mode } }),
  patchTransport: (change: api.TransportChange) => ({ body: change }),
  play: overriding,
  pause: overriding,
  stop: overriding,
  seek: (timeS: number, options?: SeekOptions) => ({ body: { timeS, ...options } }),
  step: (frames: number, options?: SeekOptions) => ({ body: { frames, ...options } }),
  nudge: (byS: number, override?: Override) => ({ body: { byS, ...override } }),
  goToCue: (name: string, override?: Override) => ({ body: { name, ...override } }),

  /** Progress comes with the stream's `shows` event. */
  checkShow: (id: string, body: api.CheckRequest = {}, options?: Cancellable) => job(id, body, options),
  getShowLimits: byId,
  /** `fences` replaces the list. To add or remove one, use `changeFences`. */
  patchShowLimits: (id: string, body: api.LimitsInput, options?: EditOptions) => ({ ...editById(id, options), body }),
  resetShowLimits: editById,
  findDropZone: (showId: string, conditions: api.ConditionsChange = {}, options?: Cancellable) =>
    job(showId, conditions, options),
  getDropZone: byId,
  /** `fences` replaces the list. To add or remove one, use `changeFences`. */
  patchLiveLimits: (change: api.LimitsInput, options?: EditOptions) => ({ body: change, ...revisionOf(options) }),
  acknowledgeProblem: (code: string) => ({ params: { code } }),
  getComparison: ({ ids, limit }: { ids?: Ids; limit?: number } = {}) => ({ query: { ids: textOf(ids), limit } }),
  patchComparison: (settings: api.ComparisonSettings) => ({ body: settings }),
  /** If polygons do not give their kind, the refusal's `details.polygons` lists those that `kind` or `kinds` must settle. */
  readFences: (file: Upload, query: api.FenceFileOptions = {}) => ({ file, query }),
  getCameras: byId,
  /** `revision` is the summary's `staging.cameras`, or 0 while it has none. */
  setCameras: (id: string, body: EndpointInput<"setCameras">["body"], options?: EditOptions) => ({
    ...editById(id, options),
    body,
  }),
  getDirector: byId,
  setDirector: (id: string, body: EndpointInput<"setDirector">["body"], options?: EditOptions) => ({
    ...editById(id, options),
    body,
  }),
  getPins: byId,
  setPins: (id: string, body: EndpointInput<"setPins">["body"], options?: EditOptions) => ({
    ...editById(id, options),
    body,
  }),
  getSlots: byId,
  setSlots: (showId: string, slots: api.Slot[]) => ({ ...byId(showId), body: { slots } }),
  fillSlotsByPosition: (showId: string, body: { maxDistanceM?: number } = {}) => ({ ...byId(showId), body }),
  importSlots: (showId: string, csv: Upload, query: api.SlotFileOptions = {}) => ({
    ...byId(showId),
    file: csv,
    query,
  }),
  getDroneLog: (id: string, droneId: number) => ({ params: { id, droneId } }),
  attachDroneLog: (id: string, droneId: number, file: Upload, query: api.AttachLogQuery = {}) => ({
    params: { id, droneId },
    file,
    query,
  }),
  removeDroneLog: (id: string, droneId: number) => ({ params: { id, droneId } }),
  getRecordingPlan: byId,
  setRecordingPlan: (id: string, plan: { showId: string | null; offsetS?: number }) => ({ ...byId(id), body: plan }),

  patchSimulator: (change: api.ConditionsChange) => ({ body: change }),
  addFailure: (order: api.FailureOrder) => ({ body: order }),
  deleteFailure: byId,
  startRehearsal: (request: api.RehearsalRequest) => ({ body: request }),
  bind: (request: api.BindRequest) => ({ body: request }),
  unbind: byId,

  /** `id` may be `all`. */
  pushToStation: (id: string, push: api.PushRequest) => ({ ...byId(id), body: push }),
  patchProgramme: (change: api.ProgrammeChange) => ({ body: change }),
  patchVenue: (change: api.VenueChange, options?: EditOptions) => ({ body: change, ...revisionOf(options) }),
  /** Several files go in one ZIP. */
  addAsset: (file: Upload, query: AssetQuery, options?: Cancellable) => upload(file, query, options),
  deleteAsset: byId,

  /** For the page: the gateway sets a cookie, which later requests, downloads and the stream carry. */
  signIn: (token: string) => ({ token }),
  createToken: (request: api.TokenRequest) => ({ body: request }),
  deleteToken: byId,
  takeHold: (options: { force?: boolean } = {}) => ({ body: options }),
  /** `to` is the `actorId` of someone who has asked. From one who has asked, it withdraws the request. */
  releaseHold: (to?: string) => ({ query: { to } }),
  /** `before` is an entry's `number`. */
  getAudit: (query: { limit?: number; before?: number } = {}) => ({ query }),
} satisfies { [Name in EndpointName]?: (...args: never[]) => EndpointInput<Name> };

type Extra<Given, Taken> = Exclude<keyof NonNullable<Exclude<Given, Blob>>, keyof NonNullable<Exclude<Taken, Blob>>>;
type ExtraFields<Given, Taken> =
  | Extra<Given, Taken>
  | { [Part in keyof Given & keyof Taken & ("query" | "body")]: Extra<Given[Part], Taken[Part]> }[keyof Given &
      keyof Taken &
      ("query" | "body")];

// `satisfies` lets a function return too much. This fails to compile if one sends a field that its endpoint lacks.
SIGNATURES satisfies {
  [Name in keyof typeof SIGNATURES]: Record<
    ExtraFields<ReturnType<(typeof SIGNATURES)[Name]>, EndpointInput<Name>>,
    never
  >;
};
