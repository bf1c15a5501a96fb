import { DEFAULT_LIMITS, type Limits } from "#contract/limits/safety-limits.ts";
import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import type { FrameSink, FrameViolation } from "#engines/safety/frames/frame.ts";
import { AWAITED } from "#engines/safety/frames/frame-checker.ts";
import { Ground } from "#engines/safety/ground.ts";
import type { AircraftRoster } from "#model/swarm/aircraft-states.ts";
import { BindingStatus, Mode, type Ownership, PlayState, TransportMode, type TransportState } from "#proto";
import { ActiveViolations, CLEARS_AFTER_MS, type KindSummary } from "./active-violations.ts";
import { type CheckOptions, LayerChecker } from "./layer-checker.ts";
import { UncheckedDrones, type UncheckedSummary } from "./unchecked-drones.ts";

/** State repeats its frames once a second, so after this long a layer has ended. */
const LAYER_ENDS_MS = 3000;
/** A replay repeats its aircraft twice a second. */
const REPLAY_ENDS_MS = 1500;
/**
 * Transport state and frames travel on different subjects, so for this long after a change every frame counts as a cut.
 */
const TRANSPORT_SETTLES_MS = 250;
/** A recording's frames are evenly timed, but its positions still have the jitter with which they were received. */
const PLAYBACK_JITTER_S = 0.1;

export interface LiveSummary {
  /** No frame has come for so long that nothing is being checked. */
  hasNoFrames: boolean;
  checkedDrones: number;
  closestM: number | undefined;
  shown: KindSummary[];
  /** Violations in which a hidden real aircraft has a part. */
  hidden: KindSummary[];
  unchecked: UncheckedSummary[];
  /** Live drones that a backend hides, and that are not checked since they are no real aircraft. */
  coveredDrones: number;
}

/** Checks the shown swarm, and the real aircraft that a backend hides. It is pure: frames and times are passed in. */
export class LiveChecks {
  limits: Limits = DEFAULT_LIMITS;
  ground = new Ground();
  readonly shown = new LayerChecker(this.#sinkWith((violation) => this.#violations.see(violation, this.#nowMs)));
  /** The live layer, which has frames only while backends drive drones. Seeks and playback rates do not affect it. */
  readonly live = new LayerChecker(this.#sinkWith((violation) => this.#addAircraftViolation(violation)));
  /** By id, 1 for a drone that a backend drives. */
  readonly isDriven = new Uint8Array(MAX_DRONES);
  readonly #violations = new ActiveViolations({ isHidden: false });
  readonly #hiddenViolations = new ActiveViolations({ isHidden: true });
  readonly #unchecked = new UncheckedDrones();
  #roster: AircraftRoster | undefined;
  #replayed: { roster: AircraftRoster; atMs: number } | undefined;
  #isComparing = false;
  /** The rate at which the transport plays; 0 while it does not. */
  #playRate = 0;
  #playChangedAtMs = Number.NEGATIVE_INFINITY;
  #nowMs = 0;
  #checkedDrones = 0;
  #closest = { metres: Number.POSITIVE_INFINITY, atMs: 0 };

  hearAircraft(roster: AircraftRoster): void {
    this.#roster = roster;
    this.live.aircraft.hear(roster);
    this.#updateShownAircraft();
  }

  /** Those of the recording that is playing. */
  hearReplayedAircraft(roster: AircraftRoster | undefined, nowMs: number): void {
    this.#replayed = roster && { roster, atMs: nowMs };
    this.#updateShownAircraft();
  }

  hearOwnership({ bindings }: Pick<Ownership, "bindings">): void {
    this.isDriven.fill(0);
    for (const { ids, status } of bindings) {
      if (status === BindingStatus.BOUND) for (const id of columnOf(Uint16Array, ids)) this.isDriven[id] = 1;
    }
    this.#updateShownAircraft();
  }

  hearTransport({ mode, state, rate }: Pick<TransportState, "mode" | "state" | "rate">, nowMs: number): void {
    this.#isComparing = mode === TransportMode.COMPARE && state !== PlayState.STOPPED;
    const playRate = state === PlayState.PLAYING ? rate : 0;
    if (playRate !== this.#playRate) this.#playChangedAtMs = nowMs;
    this.#playRate = playRate;
  }

  /** Whether to check again without a new frame, since pairs may still be waiting for a slow drone. */
  isUnsettled(nowMs: number): boolean {
    return nowMs - Math.max(this.shown.changedAtMs, this.live.changedAtMs) < AWAITED.mostS * 1000 + 200;
  }

  /** Checks the latest frames. */
  check(nowMs: number): void {
    const { shown, live, limits, ground } = this;
    this.#nowMs = nowMs;
    if (this.#replayed && nowMs - this.#replayed.atMs > REPLAY_ENDS_MS) this.hearReplayedAircraft(undefined, nowMs);
    const ofShown = isOn(shown, nowMs) ? shown.check(limits, ground, nowMs, this.#optionsOfShown(nowMs)) : undefined;
    const hasHidden = live.aircraft.count > 0 && isOn(live, nowMs) && this.isDriven.includes(1);
    const ofAircraft = hasHidden ? live.check(limits, ground, nowMs, { only: live.aircraft.isAircraft }) : undefined;
    if (!hasHidden) live.reset();
    this.#checkedDrones = ofShown?.drones ?? 0;
    const metres = Math.min(...[ofShown, ofAircraft].map((result) => result?.extremes.distance.value ?? Infinity));
    if (Number.isFinite(metres)) this.#closest = { metres, atMs: nowMs };
  }

  review(nowMs: number): LiveSummary {
    // Kept for as long as a violation is, or the status could list a close pair and no closest distance.
    const isFresh = Number.isFinite(this.#closest.metres) && nowMs - this.#closest.atMs <= CLEARS_AFTER_MS;
    const hasNoFrames = !isOn(this.shown, nowMs);
    return {
      ...{ hasNoFrames, checkedDrones: hasNoFrames ? 0 : this.#checkedDrones },
      closestM: isFresh ? Math.round(this.#closest.metres * 100) / 100 : undefined,
      shown: this.#violations.review(this.limits.fences, nowMs),
      hidden: this.#hiddenViolations.review(this.limits.fences, nowMs),
      unchecked: this.#unchecked.review(nowMs),
      coveredDrones: this.#countCovered(nowMs),
    };
  }

  #updateShownAircraft(): void {
    const { aircraft } = this.shown;
    if (this.#roster) aircraft.hear(this.#roster, this.isDriven);
    if (this.#replayed) aircraft.add(this.#replayed.roster, (id) => this.isDriven[id] === 1);
  }

  #sinkWith(violation: FrameSink["violation"]): FrameSink {
    return {
      violation,
      unchecked: (cause, id, fromS, toS) => this.#unchecked.see(cause, id, toS - fromS, this.#nowMs),
    };
  }

  #countCovered(nowMs: number): number {
    const { frame, aircraft } = this.live;
    if (!frame || !isOn(this.live, nowMs)) return 0;
    let count = 0;
    for (const id of columnOf(Uint16Array, frame.ids)) count += this.isDriven[id] & ~aircraft.isAircraft[id];
    return count;
  }

  #optionsOfShown(nowMs: number): CheckOptions {
    const modes = this.shown.frame?.feeds.map(({ mode }) => mode) ?? [];
    // Simulated drones that follow a plan move by the show clock, as a playback does.
    const clocked = this.#isComparing ? Mode.SIMULATED : Mode.PLAYBACK;
    if (!modes.includes(clocked)) return {};
    // With other feeds on stage, a rate below 1 is ignored, or their drones would seem too fast.
    const rate = Math.max(this.#playRate || 1, modes.every((mode) => mode === clocked) ? 0 : 1);
    const isCut = nowMs - this.#playChangedAtMs < TRANSPORT_SETTLES_MS;
    return { rate, isCut, leastJitterS: PLAYBACK_JITTER_S / rate };
  }

  #addAircraftViolation(violation: FrameViolation): void {
    let isHidden = false;
    for (let i = 0; i < violation.droneIds.length; i++) isHidden ||= this.isDriven[violation.droneIds[i]] === 1;
    (isHidden ? this.#hiddenViolations : this.#violations).see(violation, this.#nowMs);
  }
}

function isOn({ receivedAtMs }: LayerChecker, nowMs: number): boolean {
  return nowMs - receivedAtMs < LAYER_ENDS_MS;
}
