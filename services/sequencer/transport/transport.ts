import { create } from "@bufbuild/protobuf";
import { PLAY_STATES } from "#contract/limits/api-enums.ts";
import { caughtMessage } from "#contract/messages/general.ts";
import { transportMessages } from "#contract/messages/transport.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { CLOCK_ID } from "#core/time/time-stamp.ts";
import {
  EndDemoSchema,
  type LoadShow,
  type TransportCommand,
  TransportMode,
  type TransportOptions,
  type TransportState,
  TransportStateSchema,
} from "#proto";
import { type Deadline, NO_DEADLINE } from "#runtime/bus/deadline.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { HouseTimecode } from "../clock/clock-problems.ts";
import { ClockSync, sourceAskedFor } from "../clock/clock-sync.ts";
import { ShowClock } from "../clock/show-clock.ts";
import type { Library } from "../library/library.ts";
import type { Plans } from "../plans/plans.ts";
import { isUnheard } from "../playback/drone-bindings.ts";
import { LoadedShow } from "../playback/loaded-show.ts";
import { ShowPlayer } from "../playback/show-player.ts";
import type { ShowSnapshot } from "../recorder/setup-sender.ts";
import { targetTimeOf } from "./clock-targets.ts";
import type { SavedTransport } from "./saved-transport.ts";

/** Why the show is loaded. With `nextRehearsal`, its limits do not apply to the live fleet. */
export type Purpose = "asked" | "rehearsal" | "nextRehearsal";
type Command = Pick<TransportCommand, "action" | "overrideAircraft"> & { purpose?: Purpose; pastEnd?: boolean };
type StartOptions = { overrideAircraft: boolean; deadline: Deadline };
/** `lostAtS` is the show time of a clock that is not restored. */
type Interruption = { savedAtMs?: number | undefined; lostAtS?: number | undefined };

/** The loaded show and its clock. Commands run one at a time. */
export class Transport {
  readonly clock = new ShowClock(nowMs);
  readonly player: ShowPlayer;
  framesPlayed = 0;
  readonly #frameListeners: Array<() => void> = [];
  /** Awaited after a command has taken effect, before its reply. */
  beforeAnswer: () => Promise<void> = async () => {};
  beforeUnload: () => Promise<void> = async () => {};
  purpose: Purpose = "asked";
  readonly #context: ServiceContext;
  readonly #library: Library;
  readonly #plans: Plans;
  readonly #sync: ClockSync;
  readonly #mutex = new Mutex();
  readonly #listeners: Array<() => void> = [];
  /** Set from a restart until the show is on stage again, or has been stopped. */
  #restoring: SavedTransport | undefined;
  #wasPlaying = false;
  #isOutdated = false;

  constructor(context: ServiceContext, library: Library, plans: Plans, timecode: HouseTimecode) {
    this.#context = context;
    this.#library = library;
    this.#plans = plans;
    this.player = new ShowPlayer(context, this.clock, {
      onFrame: (isPlaying) => this.#played(isPlaying),
      onEnd: (error) => this.#enqueue(() => (error ? Promise.reject(error) : this.#stop())),
      onForgotten: (bindAgain) => this.#enqueue(bindAgain),
    });
    this.#sync = new ClockSync(context, this.clock, timecode, () => {
      this.player.wake();
      this.#changed();
    });
    const rearrange = (): void => this.#enqueue(() => this.player.whileIdle(async () => this.player.loaded?.arrange()));
    plans.onSlotsChange((id) => id === this.comparedShowId && rearrange());
    library.onChange((id, playsDifferently) => {
      if (id !== this.showId || !playsDifferently || this.#isOutdated) return;
      this.#isOutdated = true;
      this.#enqueue(() => this.#reopen());
    });
  }

  get showId(): string | undefined {
    return this.player.loaded?.showId;
  }

  get comparedShowId(): string | undefined {
    return this.player.loaded?.isDriving ? undefined : this.showId;
  }

  /** The show whose limits are in force. */
  get limitsShowId(): string | undefined {
    return this.purpose === "nextRehearsal" ? undefined : this.comparedShowId;
  }

  /** The show in compare mode. Its identity changes whenever the show does. */
  get comparedShow(): ShowSnapshot | undefined {
    return this.player.loaded?.compared;
  }

  /** Resolves once all queued commands and changes are done. */
  settled(): Promise<void> {
    return this.#mutex.run(() => {});
  }

  /** Calls back after every command, and when the show has played to its end. */
  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  onFrame(listener: () => void): void {
    this.#frameListeners.push(listener);
  }

  state(): TransportState {
    const { state, timeS, atMs, rate, loop, durationS } = this.clock.read();
    return create(TransportStateSchema, {
      ...{ showId: this.showId, clockId: CLOCK_ID },
      mode: this.player.loaded?.mode ?? TransportMode.DRIVE,
      state: PLAY_STATES.toWire(state),
      ...{ timeS, sentAtMs: atMs, rate, loop: loop ?? undefined, durationS },
      ...{ following: this.#sync.state(), planShowId: this.player.loaded?.plan?.showId },
      ...this.#sync.start(atMs),
    });
  }

  /** A show is opened outside the lock, so that the playing one can be stopped during a slow load. */
  async command(
    { action, overrideAircraft, purpose, pastEnd }: Command,
    deadline = NO_DEADLINE,
  ): Promise<TransportState> {
    if (action.case === undefined) return this.state();
    const opened = action.case === "load" ? await this.#open(action.value) : undefined;
    const start = { overrideAircraft, deadline };
    const state = await this.#mutex.run(async () => {
      const admitted = this.#context.data.admit().then(() => deadline.confirm());
      await admitted.catch(async (error: unknown) => {
        await opened?.discard();
        throw error;
      });
      if (action.case === "load") await this.#load(opened, purpose);
      else if (action.case === "stop") await this.#stop();
      else if (action.case === "change") await this.#adjust(action.value, start);
      else if (action.case === "nudgeS") await this.#nudge(action.value, start);
      else await this.#move(action, start, pastEnd);
      this.#context.problems.report("sequencerRestarted", undefined);
      this.#context.problems.report("showNotResumed", undefined);
      this.#changed();
      return this.state();
    });
    await this.beforeAnswer();
    return state;
  }

  /** Stops the clock, unless another show has been loaded since. The show stays loaded, for `purpose`. */
  endRehearsal(purpose: Purpose): Promise<void> {
    this.#enqueue(async () => {
      if (this.purpose !== "rehearsal") return;
      await this.#stop();
      this.purpose = purpose;
    });
    return this.settled();
  }

  /** The state to restore after a crash. Null if no show is loaded, or only for a rehearsal. */
  toSaved(): SavedTransport | null {
    if (!this.player.loaded || this.purpose !== "asked") return null;
    const { showId, mode } = this.player.loaded;
    const { state, timeS, rate, loop } = this.clock.read();
    return {
      ...{ showId, mode, timeS: state === "stopped" ? null : timeS, isPlaying: state === "playing", rate, loop },
      ...{ follow: this.#sync.state()?.source ?? null, followOffsetS: this.#sync.offsetS },
      overrideAircraft: this.#restoring?.overrideAircraft ?? this.player.overridesAircraft,
    };
  }

  /**
   * Loads the show once it is `listed`, paused at the saved time. Given when that was, one that was playing plays on.
   * Call `rebindDrones` afterwards.
   */
  restore(saved: SavedTransport, listed: Promise<void>, { savedAtMs, lostAtS }: Interruption = {}): Promise<void> {
    this.#enqueue(async () => {
      await listed;
      // It was deleted just before the crash.
      if (saved.timeS === null && !this.#library.has(saved.showId)) return;
      await this.#load(await this.#open(saved));
      this.clock.adjust(saved);
      this.#sync.offsetS = saved.followOffsetS;
      const { name } = this.#library.find(saved.showId).summary;
      if (lostAtS !== undefined) {
        this.#context.problems.report("showNotResumed", { count: 1, params: { name, timeS: lostAtS.toFixed(1) } });
      }
      if (saved.timeS === null) return;
      this.clock.seek(saved.timeS, { pastEnd: true });
      if (saved.isPlaying && savedAtMs !== undefined) this.clock.playSince(savedAtMs);
      if (saved.follow) this.#sync.begin(saved.follow);
      this.#restoring = saved;
      if (savedAtMs !== undefined) return;
      const params = { name, timeS: saved.timeS.toFixed(1), follow: saved.follow ?? "" };
      this.#context.problems.report("sequencerRestarted", { count: 1, params });
    });
    return this.settled();
  }

  /** Resolves to false if state and this did not hear each other. If state refuses, it reports why, and the clock stays paused. */
  rebindDrones(): Promise<boolean> {
    return this.#mutex.run(async () => {
      if (!this.#restoring) return true;
      if (!this.#context.bus.connected) return false;
      try {
        await this.player.takeDrones(this.#restoring.overrideAircraft);
        this.player.resume();
        this.#context.bus.publish(EndDemoSchema, {});
      } catch (error) {
        if (isUnheard(error)) return false;
        this.#sync.end();
        this.clock.pause();
      }
      this.#restoring = undefined;
      this.#changed();
      return true;
    });
  }

  /** Runs `remove` with the show unloaded. Throws a 409 if it is on stage. */
  withoutShow(id: string, deadline: Deadline, remove: () => Promise<void>): Promise<void> {
    return this.#mutex.run(async () => {
      await deadline.confirm();
      if (id === this.showId) {
        if (this.player.isOnStage) throw new RequestFailure(409, transportMessages.showOnStage());
        await this.#load(undefined);
        this.#changed();
      }
      await remove();
    });
  }

  async close(): Promise<void> {
    await this.#mutex.run(() => this.#load(undefined));
    this.player.announceLeaving();
  }

  async #open({ showId, mode }: Pick<LoadShow, "showId" | "mode">): Promise<LoadedShow | undefined> {
    const parts = { library: this.#library, plans: this.#plans, problems: this.#context.problems };
    return showId === "" ? undefined : LoadedShow.open(parts, showId, mode || TransportMode.DRIVE);
  }

  async #load(opened: LoadedShow | undefined, purpose: Purpose = "asked"): Promise<void> {
    const isOutdated = opened?.isOutdated;
    this.#context.problems.report("playbackFailed", undefined);
    await this.#stop();
    await this.beforeUnload();
    this.purpose = purpose;
    this.clock.load(0);
    this.#sync.forgetOffsets();
    await this.player.put(opened);
    if (isOutdated) await this.#reopen();
    if (opened) this.#context.bus.publish(EndDemoSchema, {});
  }

  #stop(): Promise<void> {
    this.#restoring = undefined;
    this.#sync.end();
    return this.player.stop();
  }

  async #adjust(options: TransportOptions, start: StartOptions): Promise<void> {
    this.player.show();
    const { rate, loop, followOffsetS } = options;
    const source = sourceAskedFor(options);
    if (source && !this.player.isOnStage) await this.#move({ case: undefined }, start);
    const whole = loop.value ? { startS: 0, endS: this.clock.read().durationS } : null;
    this.clock.adjust({ rate, loop: loop.case === "loopAll" ? whole : loop.value });
    if (source) this.#sync.begin(source);
    if (followOffsetS !== undefined) this.#sync.offsetS = followOffsetS;
    if (source === null) this.#sync.end();
  }

  async #nudge(byS: number, start: StartOptions): Promise<void> {
    if (!Number.isFinite(byS)) throw new RequestFailure(400, transportMessages.nudgeNotANumber(), { field: "byS" });
    if (!this.player.isOnStage) await this.#move({ case: undefined }, start);
    if (this.#sync.state()) {
      this.#sync.offsetS += byS;
      if (this.clock.read().state !== "playing") return;
    }
    // Seek while sections are armed: even a small jump must end the take.
    if (this.player.show().player.isOpenEnded) this.clock.seek(this.clock.read().timeS + byS);
    else this.clock.nudge(byS);
    this.player.resume();
  }

  /** Puts the show on stage, paused unless the action plays it. If its drones cannot be bound, nothing changes. */
  async #move(
    action: TransportCommand["action"],
    { overrideAircraft, deadline }: StartOptions,
    pastEnd = false,
  ): Promise<void> {
    const targetS = await targetTimeOf(action, this.player, this.clock, this.#library);
    await this.player.takeDrones(overrideAircraft);
    await deadline.confirm().catch(async (error: unknown) => {
      if (!this.player.isOnStage) await this.player.stop();
      throw error;
    });
    this.#context.problems.report("playbackFailed", undefined);
    if (this.purpose === "nextRehearsal") this.purpose = "asked";
    if (action.case !== "play") this.#sync.end();
    else if (!this.#sync.isSteering) this.clock.play();
    if (!action.case || action.case === "pause" || action.case === "stepFrames") this.clock.pause();
    // A recording has frames, and no keys to add after them.
    if (targetS !== undefined) this.clock.seek(targetS, { pastEnd: pastEnd && !this.player.show().player.frameBeside });
    this.player.resume();
  }

  /** Reloads the show after an edit. */
  async #reopen(): Promise<void> {
    this.#isOutdated = false;
    if (this.player.loaded) await this.player.put(await this.player.loaded.reopened());
  }

  #played(isPlaying: boolean): void {
    for (const listener of this.#frameListeners) listener();
    this.framesPlayed++;
    if (this.#wasPlaying && !isPlaying) this.#changed();
    this.#wasPlaying = isPlaying;
  }

  /** Queues background work. If it fails, playback stops and a problem is reported. */
  #enqueue(task: () => Promise<void>): void {
    void this.#mutex.run(async () => {
      try {
        await task();
      } catch (error) {
        this.#context.problems.report("playbackFailed", { count: 1, params: { reason: caughtMessage(error) } });
        await this.#stop();
      }
      this.#changed();
    });
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}
