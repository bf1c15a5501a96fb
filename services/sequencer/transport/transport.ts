import { create } from "@bufbuild/protobuf";
import { PLAY_STATES, SHOW_LIMITS } from "../../../lib/api/words.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { bytesOf } from "../../../lib/columns/columns.ts";
import type { ServiceContext } from "../../../lib/service/service.ts";
import type { Player } from "../../../lib/shows/player.ts";
import { PLAYBACK_RATE_HZ } from "../../../lib/shows/playhead.ts";
import { Turns } from "../../../lib/storage/turns.ts";
import { nowMs } from "../../../lib/time/clock.ts";
import { SYSTEM_TIMERS } from "../../../lib/time/pacer.ts";
import {
  EndDemoSchema,
  type LoadShow,
  type TransportCommand,
  TransportMode,
  type TransportOptions,
  type TransportState,
  TransportStateSchema,
} from "../../../proto/index.ts";
import type { Library } from "../library.ts";
import { Holdings } from "./holdings.ts";
import { PlanPublisher } from "./plan-publisher.ts";
import { Playback, type PlayedFrame } from "./playback.ts";
import { ShowClock } from "./show-clock.ts";

interface Loaded {
  showId: string;
  mode: TransportMode;
  player: Player;
}

/** The loaded show and its clock. Commands take turns, so each finds the last one complete. */
export class Transport {
  readonly clock = new ShowClock(nowMs);
  framesPlayed = 0;
  readonly #context: ServiceContext;
  readonly #library: Library;
  readonly #holdings: Holdings;
  readonly #plan: PlanPublisher;
  readonly #turns = new Turns();
  readonly #listeners: Array<() => void> = [];
  #loaded: Loaded | undefined;
  #playback: Playback | undefined;
  #wasPlaying = false;
  #isOutdated = false;

  constructor(context: ServiceContext, library: Library) {
    this.#context = context;
    this.#library = library;
    this.#plan = new PlanPublisher(context.bus);
    this.#holdings = new Holdings(context);
    this.#holdings.onTaken = (error) => this.#inTurn(() => (error ? Promise.reject(new Error(error)) : this.#stop()));
    library.onChange((id, playsDifferently) => {
      if (id !== this.showId || !playsDifferently || this.#isOutdated) return;
      this.#isOutdated = true;
      this.#inTurn(() => this.#reopen());
    });
  }

  get showId(): string | undefined {
    return this.#loaded?.showId;
  }

  /** Calls back after every command, and when the show has played to its end. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  state(): TransportState {
    const { state, timeS, atMs, rate, loop, durationS } = this.clock.read();
    return create(TransportStateSchema, {
      ...{ showId: this.showId, mode: this.#loaded?.mode ?? TransportMode.DRIVE, state: PLAY_STATES.toWire(state) },
      ...{ timeS, sentAtMs: atMs, rate, loop: loop ?? undefined, durationS },
    });
  }

  /** Loading can be slow, so the show is opened before its turn, and the one that is playing can be stopped meanwhile. */
  async command({ action, overrideAircraft }: TransportCommand): Promise<TransportState> {
    if (action.case === undefined) return this.state();
    const opened = action.case === "load" ? await this.#open(action.value) : undefined;
    return this.#turns.take(async () => {
      if (action.case === "load") await this.#load(opened);
      else if (action.case === "stop") await this.#stop();
      else if (action.case === "change") this.#adjust(action.value);
      else await this.#move(action, overrideAircraft);
      this.#changed();
      return this.state();
    });
  }

  /** Runs `remove` with the show unloaded. Throws a 409 if it is on stage. */
  withoutShow(id: string, remove: () => Promise<void>): Promise<void> {
    return this.#turns.take(async () => {
      if (id === this.showId) {
        if (this.#playback) throw new RequestFailure(409, "This show is on stage. Stop it, then delete it.");
        await this.#load(undefined);
        this.#changed();
      }
      await remove();
    });
  }

  async close(): Promise<void> {
    await this.#turns.take(() => this.#load(undefined));
    this.#holdings.link.hello({ leaving: true });
  }

  async #open({ showId, mode }: LoadShow): Promise<(Loaded & { revision: number }) | undefined> {
    if (showId === "") return undefined;
    const { revision } = this.#library.find(showId).summary;
    return { showId, mode: mode || TransportMode.DRIVE, revision, player: await this.#library.openPlayer(showId) };
  }

  async #load(opened: (Loaded & { revision: number }) | undefined): Promise<void> {
    // It may have been edited, or deleted, since it was opened.
    const isOutdated = opened && this.#library.find(opened.showId).summary.revision !== opened.revision;
    this.#context.problems.report("playbackFailed", undefined);
    await this.#stop();
    await this.#loaded?.player.close();
    this.#loaded = opened;
    this.clock.load(0);
    if (!opened) return;
    if (isOutdated) await this.#reopen();
    this.#fitClock();
    this.#context.bus.publish(EndDemoSchema, {});
  }

  async #stop(): Promise<void> {
    await this.#halt();
    this.clock.stop();
    await this.#holdings.giveBack();
  }

  #adjust({ rate, loop }: TransportOptions): void {
    this.#show();
    const whole = loop.value ? { startS: 0, endS: this.clock.read().durationS } : null;
    this.clock.adjust({ rate, loop: loop.case === "loopAll" ? whole : loop.value });
  }

  /** The commands that put the show on stage. If its drones cannot be had, nothing changes. */
  async #move(action: TransportCommand["action"], overrideAircraft: boolean): Promise<void> {
    const { mode, player } = this.#show();
    const targetS = await this.#targetOf(action);
    if (!this.#playback && mode === TransportMode.DRIVE) await this.#holdings.take(player.ids, overrideAircraft);
    this.#context.problems.report("playbackFailed", undefined);
    if (action.case === "play") this.clock.play();
    if (action.case === "pause" || action.case === "stepFrames") this.clock.pause();
    if (targetS !== undefined) this.clock.seek(targetS);
    this.#resume();
  }

  async #targetOf(action: TransportCommand["action"]): Promise<number | undefined> {
    if (action.case === "stepFrames") return this.#timeAfterSteps(action.value);
    if (action.case === "seekToS" && Number.isNaN(action.value)) throw new RequestFailure(400, "timeS is no number.");
    if (action.case !== "goToCue") return action.case === "seekToS" ? action.value : undefined;
    const { cues } = this.#library.find(this.#show().showId).summary;
    const cue = cues.find(({ name }) => name === action.value);
    if (cue) return cue.timeS;
    const known = cues.slice(0, 20).map(({ name }) => JSON.stringify(name));
    throw new RequestFailure(
      404,
      `There is no cue ${JSON.stringify(action.value)}. The show has ${known.join(", ") || "none"}.`,
    );
  }

  async #timeAfterSteps(frames: number): Promise<number> {
    const { player } = this.#show();
    let { timeS } = this.clock.read();
    if (!player.frameBeside) return (Math.round(timeS * PLAYBACK_RATE_HZ) + frames) / PLAYBACK_RATE_HZ;
    // The player serves one caller at a time.
    const wasOnStage = this.#playback !== undefined;
    await this.#halt();
    try {
      for (let left = Math.abs(frames); left > 0; left--) {
        timeS = (await player.frameBeside(timeS, frames > 0 ? 1 : -1)) ?? timeS;
      }
      return timeS;
    } finally {
      if (wasOnStage) this.#resume();
    }
  }

  /** After an edit the stage follows at once, with the drones that the show now has. */
  async #reopen(): Promise<void> {
    this.#isOutdated = false;
    const loaded = this.#loaded;
    if (!loaded) return;
    const player = await this.#library.openPlayer(loaded.showId);
    const wasOnStage = this.#playback !== undefined;
    await this.#halt();
    await loaded.player.close();
    loaded.player = player;
    this.#fitClock();
    // If a new drone cannot be had, the show goes on with those that it has, and state raises the problem.
    if (wasOnStage && loaded.mode === TransportMode.DRIVE) await this.#holdings.take(player.ids).catch(() => {});
    if (wasOnStage) this.#resume();
  }

  /** While a section takes keys the show has no end, or an empty one could never be recorded into. */
  #fitClock(): void {
    const { player } = this.#show();
    this.clock.resize(player.isOpenEnded ? SHOW_LIMITS.durationS : player.durationS);
  }

  #resume(): void {
    this.#playback?.wake();
    const loaded = { ...this.#show() };
    const fail = (error: unknown): void => this.#inTurn(() => Promise.reject(error));
    this.#playback ??= new Playback(
      loaded.player,
      this.clock,
      SYSTEM_TIMERS,
      (frame) => this.#emit(loaded, frame),
      fail,
    );
  }

  async #halt(): Promise<void> {
    await this.#playback?.stop();
    this.#playback = undefined;
  }

  #emit({ showId, mode, player: { ids } }: Loaded, { poses, head, isCut }: PlayedFrame): void {
    const isDriving = mode === TransportMode.DRIVE;
    const isPlaying = head.state === "playing";
    if (isDriving && ids.length > 0) {
      this.#holdings.link.publish({
        ...{ cut: isCut, ids: bytesOf(ids), colors: poses.colors },
        ...{ positionsCm: bytesOf(poses.positionsCm), attitudesDeg: bytesOf(poses.attitudesDeg) },
      });
    }
    this.#plan.frame({ showId, ids, poses, timeS: head.timeS, rate: isPlaying ? head.rate : 0, isCut }, isDriving);
    this.framesPlayed++;
    if (this.#wasPlaying && !isPlaying) this.#changed();
    this.#wasPlaying = isPlaying;
  }

  /** For work that no request waits for. If it fails, playback stops and a problem says why. */
  #inTurn(task: () => Promise<void>): void {
    void this.#turns.take(async () => {
      try {
        await task();
      } catch (error) {
        const reason = error instanceof Error ? error.message : String(error);
        this.#context.problems.report("playbackFailed", { count: 1, params: { reason } });
        await this.#stop();
      }
      this.#changed();
    });
  }

  #show(): Loaded {
    if (this.#loaded) return this.#loaded;
    throw new RequestFailure(409, "No show is loaded. Load one with PUT /transport.");
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}
