import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import type { View } from "#contract/api/view-schemas.ts";
import { SCREEN_BACKGROUNDS, SCREEN_STATES } from "#contract/limits/api-enums.ts";
import { MOST_WATCHED_ATTITUDES } from "#contract/stream/attitudes.ts";
import type { Frame, Layer } from "#contract/stream/frame.ts";
import { type StationLabel, stationQuery, tidyStationName } from "#contract/stream/station-label.ts";
import { toStruct } from "#contract/wire/codec.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { StationMessageSchema, StreamMessageSchema } from "#proto";
import { Api } from "./api.ts";
import type { StageEvents, StationReport } from "./events.ts";
import { ApiError } from "./http.ts";
import { type StreamEvent, StreamReader } from "./stream-reader.ts";
import { StreamSocket } from "./stream-socket.ts";

const ACKNOWLEDGE_EVERY_MS = 100;
const DIAGNOSE_MS = 3000;

export interface ConnectOptions {
  /** Sent with requests as `Authorization: Bearer`, and with the stream as a subprotocol. */
  token?: string | undefined;
  /**
   * More than the swarm: `plan` adds the `plan` and `comparison` events. So does `ghosts`, whose plan is empty
   * unless the swarm is compared with it. `programme` adds `plan` while the programme shows it. `dmx` adds `dmx`.
   */
  layers?: readonly Layer[];
  /** The drones for the `attitudes` event, as `watchAttitudes` takes them. */
  attitudeIds?: readonly number[];
  /** Names this client in the list of stations. Without it, it is listed with no name. */
  station?: StationLabel;
  /** How long `connect` keeps trying before it rejects: 5,000 unless given. */
  timeoutMs?: number;
  /** Told how long each stream message held the thread, decoding and listeners included. */
  onBusy?: (durationMs: number) => void;
  /** For frames that are shown on another thread. While it gives true none is acknowledged, so the gateway skips them. */
  isHeldUp?: () => boolean;
}

type Listeners = { [Name in keyof StageEvents]?: Set<(value: StageEvents[Name]) => void> };

/** Opens a gateway's stream, and resolves once it is open. From then on it reconnects by itself until `close()`. */
export async function connect(gatewayUrl: string, options: ConnectOptions = {}): Promise<Stage> {
  const stage = new Stage(gatewayUrl, options);
  await new Promise<void>((resolve, reject) => {
    const timer = setTimeout(() => {
      stage.close();
      reject(new Error(`No stream at ${gatewayUrl} (${stage.lastFailure}). Check that Swarmstage is running there.`));
    }, options.timeoutMs ?? 5000);
    const stopAwaitingRefusal = stage.on("refused", (reason) => {
      clearTimeout(timer);
      stage.close();
      reject(new Error(`${gatewayUrl} refused the stream. ${reason}`));
    });
    const stopListening = stage.on("connection", () => {
      clearTimeout(timer);
      stopListening();
      stopAwaitingRefusal();
      resolve();
    });
  });
  return stage;
}

/** A gateway's stream and routes. Made directly, it starts connecting in the background and never gives up. */
export class Stage extends Api {
  /** Why the stream last failed to open or dropped. */
  lastFailure = "no answer";
  readonly #listeners: Listeners = {};
  readonly #reader = new StreamReader();
  readonly #socket: StreamSocket;
  readonly #isHeldUp: ConnectOptions["isHeldUp"];
  #clock = new RemoteClock();
  #diagnosis: AbortController | undefined;
  #ownReport: StationReport | undefined;
  #attitudeIds: number[];
  #wantsDmx: boolean | undefined;
  #wasOpen = false;
  #isPaused = false;
  #lastMessageMs = 0;
  #acknowledgedMs = 0;
  /** Messages that arrived in the same tick as the opening, held until the caller of `connect` can have listened. */
  #early: Uint8Array[] | undefined;

  constructor(gatewayUrl: string, options: Omit<ConnectOptions, "timeoutMs"> = {}) {
    super(gatewayUrl, options);
    this.#isHeldUp = options.isHeldUp;
    this.#attitudeIds = watchable(options.attitudeIds ?? []);
    const layers = options.layers?.join(",") || undefined;
    const query = { layers, ...(options.station && stationQuery(options.station)) };
    this.#socket = new StreamSocket(
      this.http.urlOf("openStream", { query }),
      {
        onOpen: () => this.#opened(),
        onMessage: (bytes) => {
          const startMs = nowMs();
          if (this.#early) this.#early.push(bytes);
          else this.#receive(bytes);
          options.onBusy?.(nowMs() - startMs);
        },
        onDown: (reason) => this.#dropped(reason),
      },
      options.token,
    );
  }

  get connected(): boolean {
    return this.#socket.isOpen;
  }

  /** The latest frame, if there has been one. */
  get frame(): Frame | undefined {
    return this.#reader.frame;
  }

  /** The time on the gateway's clock, against which a frame's times give ages. It runs on while disconnected. */
  now(): number {
    return nowMs() - this.#clock.offsetMs;
  }

  /** Returns the function that removes the listener. */
  on<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): () => void {
    const listeners: Set<typeof listener> = this.#listeners[name] ?? new Set<never>();
    Object.assign(this.#listeners, { [name]: listeners.add(listener) });
    return () => this.off(name, listener);
  }

  off<Name extends keyof StageEvents>(name: Name, listener: (value: StageEvents[Name]) => void): void {
    this.#listeners[name]?.delete(listener);
  }

  /** Stops frames at the gateway. Status still arrives. */
  pauseFrames(): void {
    this.#isPaused = true;
    this.#sendFlowControl();
  }

  /** Frames start again from the present. */
  resumeFrames(): void {
    this.#isPaused = false;
    this.#sendFlowControl();
  }

  /** Asks for the whole swarm afresh. */
  refresh(): void {
    this.#sendFlowControl({ wantsKeyframe: true });
  }

  /** Replaces the drones, 256 at most, that the `attitudes` event reports. It outlasts a reconnection. */
  watchAttitudes(ids: readonly number[]): void {
    this.#attitudeIds = watchable(ids);
    this.#send({ watchedAttitudes: { ids: this.#attitudeIds } });
  }

  /** Turns the layer `dmx` on or off. It outlasts a reconnection. */
  watchDmx(isOn: boolean): void {
    this.#wantsDmx = isOn;
    this.#send({ wantsDmx: isOn });
  }

  /** Tells the venue about this station. What is left out stays, and all of it is sent again after a reconnection. */
  describe(change: StationReport): void {
    this.#ownReport = { ...this.#ownReport, ...change };
    const { name = "", fps, hidden, kiosk, follows, screen } = this.#ownReport;
    if (name && this.http.station) this.http.station = { ...this.http.station, name };
    this.#send({
      report: {
        name: tidyStationName(name),
        fps,
        isHidden: hidden,
        isKiosk: kiosk,
        followsId: follows ?? "",
        screen: screen && {
          state: SCREEN_STATES.toWire(screen.state),
          background: screen.background && SCREEN_BACKGROUNDS.toWire(screen.background),
        },
      },
    });
  }

  /** For followers. Call it when `standing` says that there are some, and then whenever the camera moves. */
  shareCamera(view: View, viaIds: string[] = []): void {
    this.#send({ camera: { view: toStruct(view), viaIds } });
  }

  close(): void {
    this.#early = undefined;
    this.#diagnosis?.abort();
    this.#socket.close();
  }

  #opened(): void {
    const early: Uint8Array[] = [];
    this.#early = early;
    this.#wasOpen = true;
    this.#lastMessageMs = this.#acknowledgedMs = 0;
    if (this.#isPaused) this.#sendFlowControl();
    if (this.#ownReport) this.describe({});
    if (this.#attitudeIds.length > 0) this.watchAttitudes(this.#attitudeIds);
    if (this.#wantsDmx !== undefined) this.watchDmx(this.#wantsDmx);
    setTimeout(() => {
      if (this.#early !== early) return;
      this.#early = undefined;
      for (const bytes of early) if (this.connected) this.#receive(bytes);
    });
    this.#emit("connection", true);
  }

  #dropped(reason: string): void {
    this.lastFailure = reason;
    if (!this.#wasOpen) return void this.#diagnose();
    this.#wasOpen = false;
    this.#emit("connection", false);
  }

  /** A browser is not told why a WebSocket failed to open, so the same credentials are tried on a plain request. */
  async #diagnose(): Promise<void> {
    if (this.#diagnosis) return;
    this.#diagnosis = new AbortController();
    const timer = setTimeout(() => this.#diagnosis?.abort(), DIAGNOSE_MS);
    const outcome: unknown = await this.http
      .call("getSession", { signal: this.#diagnosis.signal })
      .catch((error: unknown) => error);
    clearTimeout(timer);
    this.#diagnosis = undefined;
    if (!(outcome instanceof ApiError) || this.connected) return;
    if (outcome.status !== 404) this.lastFailure = outcome.message;
    if (outcome.status === 401 || outcome.status === 429) this.#emit("refused", outcome.message);
  }

  #receive(bytes: Uint8Array): void {
    let events: StreamEvent[];
    try {
      events = this.#read(bytes);
    } catch (error) {
      this.refresh();
      this.#emit("error", error instanceof Error ? error : new Error(String(error)));
      return;
    }
    // Outside the `try`: a listener's error is not the stream's.
    for (const [name, value] of events) this.#emit(name, value);
    if (!this.#isPaused && this.#isHeldUp?.()) return;
    if (this.#lastMessageMs - this.#acknowledgedMs >= ACKNOWLEDGE_EVERY_MS) this.#sendFlowControl();
  }

  #read(bytes: Uint8Array): StreamEvent[] {
    const message = fromBinary(StreamMessageSchema, bytes);
    // The gateway may be another one than before the connection dropped.
    if (this.#lastMessageMs === 0) this.#clock = new RemoteClock();
    this.#clock.observe(message.timeMs, nowMs());
    this.#lastMessageMs = message.timeMs;
    return this.#reader.eventsOf(message);
  }

  #sendFlowControl({ wantsKeyframe = false } = {}): void {
    this.#acknowledgedMs = this.#lastMessageMs;
    this.#send({ acknowledgedMs: this.#acknowledgedMs, wantsKeyframe });
  }

  #send(fields: MessageInitShape<typeof StationMessageSchema>): void {
    const message = create(StationMessageSchema, fields);
    message.paused = this.#isPaused;
    this.#socket.send(toBinary(StationMessageSchema, message));
  }

  #emit<Name extends keyof StageEvents>(name: Name, value: StageEvents[Name]): void {
    for (const listener of this.#listeners[name] ?? []) listener(value);
  }
}

function watchable(ids: readonly number[]): number[] {
  const distinct = [...new Set(ids)];
  for (const id of distinct) {
    if (Number.isInteger(id) && id >= 0 && id < MAX_DRONES) continue;
    throw new RangeError(`${id} is no drone id. Give whole numbers from 0 to ${MAX_DRONES - 1}.`);
  }
  if (distinct.length <= MOST_WATCHED_ATTITUDES) return distinct;
  throw new RangeError(`Watch the attitudes of at most ${MOST_WATCHED_ATTITUDES} drones, not ${distinct.length}.`);
}
