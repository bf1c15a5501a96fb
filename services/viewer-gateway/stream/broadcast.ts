import type { DmxLevels } from "#contract/stream/dmx-levels.ts";
import type { PlanNeed } from "#model/shows/plan-feed.ts";
import { type Plan, type Programme, ProgrammeSource, type SwarmFrame } from "#proto";
import type { Metrics } from "#runtime/service/metrics.ts";
import { DmxLayer } from "./dmx-layer.ts";
import { type Body, encodeMessage, SendPass, type Totals } from "./messages.ts";
import { PlanLayer } from "./plan-layer.ts";
import type { SequenceName, Station } from "./station.ts";
import { SwarmLayer } from "./swarm-layer.ts";
import { TICK_MS } from "./ticker.ts";

/** While frames come more often than this, DMX waits to follow the next one, and so is never in its way. */
const DMX_WAIT_MS = 50;

/** A message of which stations need only the latest. */
export type Notice = Exclude<
  Body,
  { case: SequenceName | "dmx" | "attitudes" | "standing" | "push" | "camera" | undefined }
>;

/** Encodes everything once, and hands it to each station that wants it and can take it. */
export class Broadcast {
  readonly stations = new Set<Station>();
  readonly totals: Totals = { frames: 0, keyframes: 0, skipped: 0, bytes: 0 };
  readonly #now: () => number;
  readonly #swarm: SwarmLayer;
  readonly #plan: PlanLayer;
  readonly #dmx = new DmxLayer();
  /** Encoded without a time, which is added when they are sent. */
  readonly #notices = new Map<Notice["case"], Uint8Array>();

  constructor(now: () => number) {
    this.#now = now;
    this.#swarm = new SwarmLayer(now, this.totals);
    this.#plan = new PlanLayer(now, this.totals);
  }

  /** Add this to a time of state's to get the gateway's. */
  get stateOffsetMs(): number {
    return this.#swarm.stateOffsetMs;
  }

  get planNeed(): PlanNeed {
    const layers = [...this.stations].map(({ layer }) => layer);
    if (layers.includes("plan") || (layers.includes("programme") && this.#plan.isOnProgramme)) return "any";
    return layers.includes("ghosts") ? "compared" : "none";
  }

  join(station: Station): void {
    this.stations.add(station);
    for (const name of this.#notices.keys()) markPending(station, name);
    this.#catchUp([station], true);
  }

  frame(frame: SwarmFrame): void {
    this.#swarm.show(frame, this.stations);
    this.#sendDmx();
  }

  dmx(levels: DmxLevels): void {
    this.#dmx.show(levels);
    if (this.#now() - this.#swarm.lastFrameAtMs > DMX_WAIT_MS) this.#sendDmx();
  }

  /** `undefined` when there is none any more. */
  plan(plan: Plan | undefined): void {
    this.#plan.show(plan, this.stations);
  }

  programme(programme: Programme): void {
    this.#plan.isOnProgramme = programme.source === ProgrammeSource.PLAN;
    this.notify({ case: "programme", value: programme });
  }

  /** Sends a notice, unless it says the same as the last of its kind. */
  notify(notice: Notice): void {
    const body = encodeMessage({ body: notice });
    const last = this.#notices.get(notice.case);
    if (last && Buffer.compare(last, body) === 0) return;
    this.#notices.set(notice.case, body);
    for (const station of this.stations) markPending(station, notice.case);
    this.#catchUp(this.stations, false);
  }

  /** Updates the stations that have caught up, and sends the time to those that get no frames. */
  tick(): void {
    this.#catchUp(this.stations, true);
  }

  #sendDmx(): void {
    const receivers = [...this.stations].filter(({ wantsDmx }) => wantsDmx);
    if (receivers.length === 0) return;
    const pass = new SendPass(this.#now(), this.totals);
    for (const station of receivers) this.#dmx.catchUp(station, pass);
  }

  #catchUp(stations: Iterable<Station>, sendsTime: boolean): void {
    const pass = new SendPass(this.#now(), this.totals);
    const areFramesFlowing = pass.timeMs - this.#swarm.lastFrameAtMs < TICK_MS;
    for (const station of stations) {
      const canTakeFrame = station.canTakeFrame(pass.timeMs);
      if (station.isCongested) continue;
      const getsFrames = canTakeFrame && !station.needsKeyframe.frame && areFramesFlowing;
      if (sendsTime && !getsFrames) station.send(pass.time);
      if (canTakeFrame) {
        this.#swarm.catchUp(station, pass);
        this.#plan.catchUp(station, pass);
        if (pass.timeMs - this.#swarm.lastFrameAtMs > DMX_WAIT_MS) this.#dmx.catchUp(station, pass);
      }
      if (station.isBehind) continue;
      for (const [name, body] of this.#notices)
        if (station.pendingNotices.delete(name)) station.send(pass.withTime(body));
    }
  }
}

function markPending(station: Station, name: Notice["case"]): void {
  if (name !== "comparison" || station.layer === "plan" || station.layer === "ghosts") station.pendingNotices.add(name);
}

export function exposeMetrics(metrics: Metrics, { stations, totals }: Broadcast): void {
  metrics.gauge({ name: "stations", help: "Stations on the stream." }, () => stations.size);
  metrics.gauge(
    { name: "stations_behind", help: "Stations that are skipped until they catch up." },
    () => [...stations].filter((station) => station.isBehind).length,
  );
  metrics.counter({ name: "stream_frames_total", help: "Frames for stations, by their fate.", label: "fate" }, () => ({
    sent: totals.frames,
    keyframe: totals.keyframes,
    skipped: totals.skipped,
  }));
  metrics.counter({ name: "stream_sent_bytes_total", help: "Bytes sent to stations." }, () => totals.bytes);
}
