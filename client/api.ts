import type { Backend, Binding, BindRequest } from "#contract/api/binding-schemas.ts";
import type {
  Key,
  RevisedSection,
  SectionDocument,
  SectionRows,
  ShowDocument,
  TrackList,
} from "#contract/api/editing-schemas.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { ShowChange, ShowSample, ShowSummary, Transport, TransportChange } from "#contract/api/show-schemas.ts";
import type { CurveName } from "#contract/limits/enums.ts";
import { type Call, type Cancellable, ifMatch, showPath } from "./http.ts";
import { type Poses, posesFromBytes } from "./poses.ts";
import { SimulatorApi } from "./simulator-api.ts";
import { textOfIds } from "./swarm-api.ts";

/** With `revision`, an edit is refused with 412 if someone else has changed the show since. */
export interface EditOptions {
  revision?: number | undefined;
}

export interface Override {
  /** Real aircraft may be hidden. Without it, a command that would hide one is a 409 whose `reason` is `aircraft`. */
  overrideAircraft?: boolean;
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

/** A method for every route, each resolving to the route's JSON and rejecting with an `ApiError`. Opens no stream. */
export class Api extends SimulatorApi {
  getShows(): Promise<{ shows: ShowSummary[] }> {
    return this.http.json("GET", "/shows");
  }

  createShow(document: ShowDocument | Blob, { signal }: Cancellable = {}): Promise<ShowSummary> {
    return this.http.json("POST", "/shows", { body: document, signal });
  }

  /** Several files go in one ZIP. Progress comes with the stream's `shows` event. */
  importShow(file: Blob | Uint8Array, options: ImportOptions = {}, { signal }: Cancellable = {}): Promise<ShowSummary> {
    return this.http.json("POST", "/shows/import", { file, query: options, signal });
  }

  /** For an upload that reports its progress. */
  importUrl(options: ImportOptions): string {
    return this.http.urlOf("/shows/import", options).href;
  }

  /** Only the drones that have a name. */
  getDroneNames(showId: string): Promise<{ names: Array<{ id: number; name: string }> }> {
    return this.http.json("GET", `${showPath(showId)}/names`);
  }

  /** The file is the response's body. */
  getAudio(showId: string, { signal }: Cancellable = {}): Promise<Response> {
    return this.http.send("GET", `${showPath(showId)}/audio`, { signal });
  }

  setAudio(
    showId: string,
    file: Blob | Uint8Array,
    query: { filename?: string; offsetS?: number } = {},
    options?: EditOptions,
  ): Promise<ShowSummary> {
    return this.http.json("PUT", `${showPath(showId)}/audio`, { ...edit(options), file, query });
  }

  deleteAudio(showId: string, options?: EditOptions): Promise<ShowSummary> {
    return this.http.json("DELETE", `${showPath(showId)}/audio`, edit(options));
  }

  getShow(id: string): Promise<ShowSummary> {
    return this.http.json("GET", showPath(id));
  }

  patchShow(id: string, change: ShowChange, options?: EditOptions): Promise<ShowSummary> {
    return this.http.json("PATCH", showPath(id), edit(options, change));
  }

  deleteShow(id: string, options?: EditOptions): Promise<ShowSummary> {
    return this.http.json("DELETE", showPath(id), edit(options));
  }

  sampleShow(id: string, timeS: number, ids?: string | readonly number[]): Promise<ShowSample> {
    return this.http.json("GET", `${showPath(id)}/sample`, { query: { timeS, ids: textOfIds(ids) } });
  }

  /** What `sampleShow` gives, as arrays: for large shows, or many times over. */
  async getPoses(id: string, timeS: number, { signal }: Cancellable = {}): Promise<Poses> {
    const response = await this.http.send("GET", `${showPath(id)}/poses`, { query: { timeS }, signal });
    return posesFromBytes(new Uint8Array(await response.arrayBuffer()));
  }

  /** The file is the response's body. */
  exportShow(
    id: string,
    format: string,
    { signal, rateHz }: Cancellable & { rateHz?: number } = {},
  ): Promise<Response> {
    return this.http.send("GET", `${showPath(id)}/export`, { query: { format, rateHz }, signal });
  }

  /** For a link that downloads it. */
  exportUrl(id: string, format: string): string {
    return this.http.urlOf(`${showPath(id)}/export`, { format }).href;
  }

  getTracks(showId: string): Promise<TrackList> {
    return this.http.json("GET", `${showPath(showId)}/tracks`);
  }

  /** It goes last, unless `index` says where. */
  addTrack(
    showId: string,
    track: { name: string; index?: number; sections?: SectionDocument[] },
    options?: EditOptions,
  ): Promise<ShowSummary> {
    return this.http.json("POST", `${showPath(showId)}/tracks`, edit(options, track));
  }

  patchTrack(showId: string, track: number, change: { name: string }, options?: EditOptions): Promise<ShowSummary> {
    return this.http.json("PATCH", trackPath(showId, track), edit(options, change));
  }

  deleteTrack(showId: string, track: number, options?: EditOptions): Promise<ShowSummary> {
    return this.http.json("DELETE", trackPath(showId, track), edit(options));
  }

  getSections(showId: string, track: number, query: { offset?: number; limit?: number } = {}): Promise<SectionRows> {
    return this.http.json("GET", `${trackPath(showId, track)}/sections`, { query });
  }

  /** 409 if the track already holds the drone. */
  addSection(showId: string, track: number, section: SectionDocument, options?: EditOptions): Promise<ShowSummary> {
    return this.http.json("POST", `${trackPath(showId, track)}/sections`, edit(options, section));
  }

  getSection(section: SectionRef): Promise<RevisedSection> {
    return this.http.json("GET", sectionPath(section));
  }

  /** Each curve that is given is replaced whole; an empty list removes it. */
  patchSection(
    section: SectionRef,
    change: { isRecording?: boolean; curves?: Partial<Record<CurveName, Key[]>> },
    options?: EditOptions,
  ): Promise<ShowSummary> {
    return this.http.json("PATCH", sectionPath(section), edit(options, change));
  }

  deleteSection(section: SectionRef, options?: EditOptions): Promise<ShowSummary> {
    return this.http.json("DELETE", sectionPath(section), edit(options));
  }

  startRecording(recording: { name: string; source?: "live" | "shown" }): Promise<ShowSummary> {
    return this.http.json("POST", "/recordings", { body: recording });
  }

  stopRecording(id: string): Promise<ShowSummary> {
    return this.http.json("POST", `/recordings/${encodeURIComponent(id)}/stop`);
  }

  /** Makes a new show of editable curves from a recording. */
  bakeShow(id: string, options: BakeOptions = {}, { signal }: Cancellable = {}): Promise<ShowSummary> {
    return this.http.json("POST", `${showPath(id)}/bake`, { body: options, signal });
  }

  getTransport(): Promise<Transport> {
    return this.http.json("GET", "/transport");
  }

  /** Null unloads. */
  loadShow(showId: string | null, mode?: Exclude<Transport["mode"], "unknown">): Promise<Transport> {
    return this.http.json("PUT", "/transport", { body: { showId, mode } });
  }

  patchTransport(change: TransportChange): Promise<Transport> {
    return this.http.json("PATCH", "/transport", { body: change });
  }

  play(override: Override = {}): Promise<Transport> {
    return this.http.json("POST", "/transport/play", { body: override });
  }

  pause(override: Override = {}): Promise<Transport> {
    return this.http.json("POST", "/transport/pause", { body: override });
  }

  stop(): Promise<Transport> {
    return this.http.json("POST", "/transport/stop");
  }

  seek(timeS: number, override?: Override): Promise<Transport> {
    return this.http.json("POST", "/transport/seek", { body: { timeS, ...override } });
  }

  step(frames: number, override?: Override): Promise<Transport> {
    return this.http.json("POST", "/transport/step", { body: { frames, ...override } });
  }

  nudge(byS: number): Promise<Transport> {
    return this.http.json("POST", "/transport/nudge", { body: { byS } });
  }

  goToCue(name: string, override?: Override): Promise<Transport> {
    return this.http.json("POST", "/transport/cue", { body: { name, ...override } });
  }

  getBackends(): Promise<{ backends: Backend[] }> {
    return this.http.json("GET", "/backends");
  }

  getBindings(): Promise<{ bindings: Binding[] }> {
    return this.http.json("GET", "/bindings");
  }

  bind(request: BindRequest): Promise<Binding> {
    return this.http.json("POST", "/bindings", { body: request });
  }

  unbind(id: string): Promise<Binding> {
    return this.http.json("DELETE", `/bindings/${encodeURIComponent(id)}`);
  }
}

function trackPath(showId: string, track: number): string {
  return `${showPath(showId)}/tracks/${track}`;
}

function sectionPath({ showId, track, droneId }: SectionRef): string {
  return `${trackPath(showId, track)}/sections/${droneId}`;
}

function edit({ revision }: EditOptions = {}, body?: unknown): Call {
  return { body, headers: ifMatch(revision) };
}
