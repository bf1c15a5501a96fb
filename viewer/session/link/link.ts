import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type {
  Deviations,
  Frame,
  HealthGroup,
  Layer,
  Library,
  Limits,
  Ownership,
  ProgrammeSettings,
  Roster,
  Safety,
  Status,
  TransportEvent,
  Venue,
} from "#client/index.ts";
import { CostMeter } from "./cost-meter.ts";
import { Identity } from "./identity.ts";
import { LiveDmx } from "./live-dmx.ts";
import { ownersOf } from "./owners.ts";
import { countUnknown, type PictureHealth, pictureHealthOf } from "./picture-health.ts";
import { WorkerStage } from "./worker-stage.ts";

export const TICK_MS = 250;
export const EMPTY_ROSTER: Roster = {
  connectingIds: new Uint16Array(),
  lostIds: new Uint16Array(),
  lostPositionsCm: new Float32Array(),
  lostHeardAtMs: new Float64Array(),
  colorlessIds: new Uint16Array(),
  aircraftIds: new Uint16Array(),
  batteryPercents: new Uint8Array(),
  gpsFixes: new Uint8Array(),
  telemetry: {},
  shadowedIds: new Uint16Array(),
  shadowedPositionsCm: new Float32Array(),
};

/** The stream, as signals. Frames are not among them: they are too many, and come straight from `stage`. */
export class Link {
  readonly gatewayUrl: string;
  readonly stage: WorkerStage;
  readonly dmx: LiveDmx;
  readonly meter = new CostMeter();
  readonly identity = new Identity();
  readonly connected = signal(false);
  /** Undefined while there is no connection, so that old figures never pass for present ones. */
  readonly status = signal<Status | undefined>();
  readonly roster = signal(EMPTY_ROSTER);
  /** These five are undefined until first received, and are kept while offline. */
  readonly shows = signal<Library | undefined>();
  readonly transport = signal<TransportEvent | undefined>();
  readonly venue = signal<Venue | undefined>();
  readonly programme = signal<ProgrammeSettings | undefined>();
  /** This page is the programme, and its swarm is the plan's drones. */
  readonly showsPlan: ReadonlySignal<boolean>;
  readonly ownership = signal<Ownership | undefined>();
  /** The gateway has said that nothing is being checked. */
  readonly isSafetySilent = signal(false);
  /** These two are undefined while there is no connection, or safety is silent. */
  readonly safety = signal<Safety | undefined>();
  readonly comparison = signal<Deviations | undefined>();
  readonly liveLimits = signal<Limits | undefined>();
  readonly owners = computed(() => ownersOf(this.ownership.value?.bindings ?? []));
  /** Of the real aircraft now, hidden ones too. Undefined while there is no connection, or state is silent. */
  readonly health = signal<HealthGroup[] | undefined>();
  readonly #aircraftCount = signal(0);
  readonly unknownHealthCount = computed(() => countUnknown(this.health.value ?? [], this.#aircraftCount.value));
  readonly #latestHealth = computed(() => pictureHealthOf(this.health.value ?? [], this.owners.value));
  /** Set while sync is stopped. */
  readonly #heldHealth = signal<PictureHealth | undefined>();
  /** What the stage, the tiles and the table go by. */
  readonly pictureHealth = computed(() => this.#heldHealth.value ?? this.#latestHealth.value);
  readonly isPlaying = computed(() => this.transport.value?.state === "playing");
  readonly #loadedId = computed(() => this.transport.value?.showId);
  /** The show on the transport. */
  readonly loadedShow = computed(() => this.shows.value?.shows.find(({ id }) => id === this.#loadedId.value));
  /** The system's defaults for stations. They are kept while offline, since rendering goes on. */
  readonly heartbeatTimeoutS = signal(Infinity);
  readonly smoothing = signal(0);
  /** Counts up a few times a second while the page is visible. */
  readonly tick = signal(0);
  /** When sync was stopped, on the gateway's clock. */
  readonly stoppedAtMs = signal<number | undefined>();
  readonly syncing = computed(() => this.stoppedAtMs.value === undefined);
  readonly visible = signal(!document.hidden);
  /** Sync is stopped, but a refresh has asked for one frame. */
  readonly #wantsOneFrame = signal(false);
  #latestRoster = EMPTY_ROSTER;

  constructor(gatewayUrl: string, layer: Layer) {
    const { meter } = this;
    const stage = new WorkerStage(gatewayUrl, { id: this.identity.id, name: this.identity.name.value }, layer, meter);
    this.gatewayUrl = gatewayUrl;
    this.stage = stage;
    this.showsPlan = computed(() => layer === "programme" && this.programme.value?.source === "plan");
    this.dmx = new LiveDmx(stage);
    stage.on("connection", (isOpen) => {
      this.connected.value = isOpen;
      if (!isOpen) this.isSafetySilent.value = false;
      if (!isOpen) this.status.value = this.safety.value = this.comparison.value = this.health.value = undefined;
    });
    stage.on("status", (status) => {
      this.status.value = status;
      // Both are 0 until the gateway has heard from the state service.
      if (status.heartbeatTimeoutS === 0) return;
      this.heartbeatTimeoutS.value = status.heartbeatTimeoutS;
      this.smoothing.value = status.smoothing;
    });
    stage.on("roster", (roster) => {
      this.#latestRoster = roster;
      this.#aircraftCount.value = roster.aircraftIds.length;
      if (this.syncing.value) this.roster.value = roster;
    });
    stage.on("health", (groups) => (this.health.value = groups ?? undefined));
    stage.on("shows", (library) => (this.shows.value = library));
    stage.on("transport", (transport) => (this.transport.value = transport));
    stage.on("venue", (venue) => (this.venue.value = venue));
    stage.on("programme", (programme) => (this.programme.value = programme));
    stage.on("ownership", (ownership) => (this.ownership.value = ownership));
    stage.on("safety", (safety) => {
      this.safety.value = safety ?? undefined;
      this.isSafetySilent.value = !safety;
      if (!safety) this.comparison.value = undefined;
    });
    stage.on("comparison", (comparison) => (this.comparison.value = comparison));
    stage.on("limits", (limits) => (this.liveLimits.value = limits));
    stage.on("frame", () => {
      if (this.#wantsOneFrame.value) this.#holdThisFrame();
    });
    stage.on("error", (error) => console.warn("A stream message could not be read; asking for a keyframe.", error));

    document.addEventListener("visibilitychange", () => {
      this.visible.value = !document.hidden;
    });
    const wantsFrames = computed(() => this.visible.value && (this.syncing.value || this.#wantsOneFrame.value));
    effect(() => (wantsFrames.value ? stage.resumeFrames() : stage.pauseFrames()));
    setInterval(() => {
      if (this.visible.value) meter.time(() => this.tick.value++);
    }, TICK_MS);
  }

  /** The latest frame. A component that calls this is redrawn at every tick, not at every frame. */
  sampleFrame(): Frame | undefined {
    void this.tick.value;
    return this.stage.frame;
  }

  toggleSync(): void {
    this.#wantsOneFrame.value = false;
    this.stoppedAtMs.value = this.syncing.value ? this.stage.now() : undefined;
    this.#catchUp();
  }

  /** Requests a keyframe. While sync is stopped, the scene updates once and stops again. */
  refresh(): void {
    this.#wantsOneFrame.value = !this.syncing.value;
    this.stage.refresh();
  }

  #holdThisFrame(): void {
    this.#wantsOneFrame.value = false;
    this.stoppedAtMs.value = this.stage.now();
    this.#catchUp();
  }

  #catchUp(): void {
    this.roster.value = this.#latestRoster;
    this.#heldHealth.value = this.syncing.value ? undefined : this.#latestHealth.value;
  }
}
