import type { MessageInitShape } from "@bufbuild/protobuf";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { transportMessages } from "#contract/messages/transport.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { SYSTEM_TIMERS } from "#core/time/pacer.ts";
import type { Playhead } from "#core/time/playhead.ts";
import type { Player, RecordedAges } from "#model/swarm/player.ts";
import { ReplayedAircraftSchema, type ReplaySchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { ShowClock } from "../clock/show-clock.ts";
import { DroneBindings } from "./drone-bindings.ts";
import type { LoadedShow } from "./loaded-show.ts";
import { PlanPublisher } from "./plan-publisher.ts";
import { PlaybackLoop, type PlayedFrame } from "./playback-loop.ts";

const AIRCRAFT_REPEAT_MS = 500;

interface ShowPlayerEvents {
  onFrame(isPlaying: boolean): void;
  /** Playback has ended. Without an `error`, someone else released its binding. */
  onEnd(error: unknown): void;
  /** State has lost its binding. Run `bindAgain` in turn with other calls. */
  onForgotten(bindAgain: () => Promise<void>): void;
}

/** Plays the loaded show at the clock's time, and publishes its drones and the plan. Calls must not overlap. */
export class ShowPlayer {
  loaded: LoadedShow | undefined;
  readonly #clock: ShowClock;
  readonly #events: ShowPlayerEvents;
  readonly #bindings: DroneBindings;
  readonly #plan: PlanPublisher;
  readonly #bus: Bus;
  #loop: PlaybackLoop | undefined;
  /** Set while the plan that was last published can be sampled. */
  #planned: Player | undefined;
  #emitted = { seeks: -1, timeS: 0 };
  #aircraft: { roster: RecordedAges["aircraft"]; atMs: number } = { roster: undefined, atMs: 0 };

  constructor(context: ServiceContext, clock: ShowClock, events: ShowPlayerEvents) {
    this.#clock = clock;
    this.#events = events;
    this.#plan = new PlanPublisher(context.bus);
    this.#bus = context.bus;
    this.#bindings = new DroneBindings(context);
    this.#bindings.onLost = (error) => events.onEnd(error && new RequestFailure(409, error));
    this.#bindings.onForgotten = () => events.onForgotten(() => this.#bindings.bindAgain());
  }

  get isOnStage(): boolean {
    return this.#loop !== undefined;
  }

  get overridesAircraft(): boolean {
    return this.#bindings.overridesAircraft;
  }

  /** Throws a 409 if none is loaded. */
  show(): LoadedShow {
    if (this.loaded) return this.loaded;
    throw new RequestFailure(409, transportMessages.noShowLoaded());
  }

  /** The player behind the published plan. Throws a 409 if there has been a cut since, or it cannot be sampled. */
  planPlayer(cuts: number): Player {
    if (this.#planned && cuts === this.#plan.cuts) return this.#planned;
    throw new RequestFailure(409, transportMessages.planCannotBeSampled());
  }

  /** Replaces the loaded show. If that was playing, the new one continues, and its drones are bound. */
  async put(show: LoadedShow | undefined): Promise<void> {
    const isHolding = this.isOnStage && show?.isDriving;
    await this.whileIdle(async () => {
      await this.loaded?.close();
      this.loaded = show;
      if (!show) return;
      await show.arrange();
      // A show with armed sections has no end, or an empty one could never be recorded into.
      this.#clock.resize(show.player.isOpenEnded ? SHOW_LIMITS.durationS : show.player.durationS);
      // If new drones cannot be bound, the show continues with the old ones, and state reports the problem.
      if (isHolding) await this.#bindings.take(show.player.ids).catch(() => {});
    });
  }

  /** Binds the show's drones before it goes on stage. Throws state's 409 if that fails. */
  async takeDrones(overrideAircraft: boolean): Promise<void> {
    const { isDriving, player } = this.show();
    if (isDriving && !this.isOnStage) await this.#bindings.take(player.ids, overrideAircraft);
  }

  /** Starts the playback loop, or makes it emit a frame at once. */
  resume(): void {
    this.wake();
    const show = this.show();
    const emit = (frame: PlayedFrame): void => this.#emit(show, frame);
    this.#loop ??= new PlaybackLoop(show.player, this.#clock, SYSTEM_TIMERS, emit, this.#events.onEnd);
  }

  wake(): void {
    this.#loop?.wake();
  }

  /** Halts playback during `work`, since a player serves one caller at a time. The clock keeps running. */
  async whileIdle<Result>(work: () => Promise<Result>): Promise<Result> {
    const wasOnStage = this.isOnStage;
    await this.#halt();
    try {
      return await work();
    } finally {
      if (wasOnStage) this.resume();
    }
  }

  async stop(): Promise<void> {
    await this.#halt();
    this.#clock.stop();
    await this.#bindings.release();
  }

  announceLeaving(): void {
    this.#bindings.link.hello({ leaving: true });
  }

  async #halt(): Promise<void> {
    await this.#loop?.stop();
    this.#loop = undefined;
    this.#planned = undefined;
  }

  #emit({ showId, isDriving, player, plan }: LoadedShow, { poses, head, isCut }: PlayedFrame): void {
    const { ids } = player;
    // A recording's player reads from disk, and serves one caller at a time.
    const canBeSampled = !isDriving && !player.frameBeside;
    this.#planned = canBeSampled ? player : undefined;
    const rate = head.state === "playing" ? head.rate : 0;
    this.#publishAircraft(isDriving ? poses.ages : undefined, rate);
    if (isDriving && ids.length > 0) {
      this.#bindings.link.publish({
        ...{ cut: isCut, ids: bytesOf(ids), colors: poses.colors },
        ...{ positionsCm: bytesOf(poses.positionsCm), attitudesDeg: bytesOf(poses.attitudesDeg) },
        replay: poses.ages && replayOf(poses.ages, head.timeS, rate),
      });
    }
    const flown = plan?.frame;
    if (flown) this.#plan.frame({ ...flown, rate: flown.rate * rate, isCut: isCut || flown.isCut });
    else {
      const time = { timeS: head.timeS, rate, isCut, cutToS: this.#cutTo(head) };
      this.#plan.frame({ showId, ids, poses, ...time, isCompared: !isDriving, canBeSampled });
    }
    this.#emitted = { seeks: this.#clock.seeks, timeS: head.timeS };
    this.#events.onFrame(rate > 0);
  }

  /** Tells safety which replayed drones were real aircraft, since it applies more checks to those. */
  #publishAircraft(ages: RecordedAges | undefined, rate: number): void {
    // Paused or slowed down, every aircraft would seem late.
    const roster = rate >= 1 ? ages?.aircraft : undefined;
    if (roster === this.#aircraft.roster && (!roster || nowMs() - this.#aircraft.atMs < AIRCRAFT_REPEAT_MS)) return;
    this.#aircraft = { roster, atMs: nowMs() };
    this.#bus.publish(ReplayedAircraftSchema, { roster });
  }

  /** The target time of a cut: that of a seek, the loop's start, or the current time after an edit. */
  #cutTo({ timeS, loop }: Playhead): number {
    if (this.#clock.seeks !== this.#emitted.seeks) return this.#clock.soughtS;
    return loop && timeS < this.#emitted.timeS ? loop.startS : timeS;
  }
}

/** The recorded data ages, so that state shows drones as stale or lost as they were. */
function replayOf(ages: RecordedAges, timeS: number, rate: number): MessageInitShape<typeof ReplaySchema> {
  return {
    ...{ timeMs: timeS * 1000, rate, feeds: ages.feeds, colorlessIds: bytesOf(ages.colorlessIds) },
    ...{ placedAtMs: bytesOf(ages.placedAtMs), heardAtMs: bytesOf(ages.heardAtMs) },
    ...{ lostIds: bytesOf(ages.lostIds), lostPositionsCm: bytesOf(ages.lostPositionsCm) },
  };
}
