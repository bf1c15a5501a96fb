import type { Vector3 } from "three";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import type { Rule, RuleTable } from "#contract/api/director-rules.ts";
import type { DIRECTOR_MODES } from "#contract/api/view-schemas.ts";
import { CameraSolver, type Picture } from "./camera-solver.ts";
import type { SightLine } from "./clearance.ts";
import { Flight, hasCourse } from "./motion/flight.ts";
import type { Pose } from "./motion/framing.ts";
import { createSituation, nearestPlace, type Place, type Situation } from "./motion/situation.ts";
import { pathAheadM, wantedPositionsM } from "./preview.ts";
import { shotSettingsOf } from "./shots/settings.ts";
import type { ShotContext } from "./shots/shot.ts";
import type { ShotName } from "./shots/shots.ts";
import { nearestTarget } from "./shots/target-lock.ts";
import { SLACK_S, Trigger } from "./trigger.ts";

export type Mode = (typeof DIRECTOR_MODES)[number];

/** Rules are evaluated at this fixed step, so that cuts fall at the same times at any frame rate. */
const TICK_S = 1 / 60;
/** Longer steps, as after a hidden tab, are clamped to this. */
const LONGEST_STEP_S = 2;
/** After a jump, a drone's course is unknown until its next sample. One that shows this soon belongs to the cut. */
const COURSE_DUE_S = 0.3;

/** A shot, and the reason for it. */
interface ShotChoice {
  shot: ShotName;
  /** The name of the rule; unset for a person's choice, or when no rule applies. */
  rule?: string;
  target?: Place;
}

export interface DebugInfo extends ShotChoice {
  mode: Mode;
  /** How far the shot has blended in, from 0 to 1. */
  blend: number;
  stayedS: number;
  /** The subject's predicted path, at constant speed and turn rate. */
  pathAheadM: Vector3[];
  wantedM: Record<ShotName, Vector3>;
  rays: SightLine[];
}

/** Chooses shots and moves the camera. It is deterministic and reads no clock. */
export class Director {
  readonly #solver = new CameraSolver();
  readonly #context: ShotContext;
  #mode: Mode = "manual";
  #table: RuleTable;
  #triggers: Trigger[] = [];
  #current: ShotChoice = { shot: "follow" };
  /** The last choice of the user or a cue. The camera returns to it when no rule applies. */
  #chosen: ShotChoice | undefined;
  #suggestion: ShotChoice | undefined;
  #isRunning = false;
  #nowS = 0;
  #ticks = 0;
  #chosenAtS = 0;
  /** No rule changes the shot, or the suggestion, before this time. */
  #freeAtS = 0;
  #courseDueAtS = 0;

  constructor(rules: RuleTable = DEFAULT_RULES) {
    this.#table = rules;
    this.#context = {
      flight: new Flight(),
      situation: createSituation(),
      settings: shotSettingsOf(rules),
      elapsedS: 0,
    };
  }

  get mode(): Mode {
    return this.#mode;
  }

  set mode(mode: Mode) {
    if (mode === this.#mode) return;
    this.#mode = mode;
    this.#freeAtS = Math.min(this.#freeAtS, this.#chosenAtS + this.#table.minimumStayS);
    this.#resetTriggers();
  }

  get rules(): RuleTable {
    return this.#table;
  }

  /** A table from outside goes through `readRules` first. */
  set rules(table: RuleTable) {
    this.#table = table;
    this.#context.settings = shotSettingsOf(table);
    this.#resetTriggers();
  }

  get shot(): ShotName {
    return this.#current.shot;
  }

  /** What the target lock holds in view. */
  get target(): Place | undefined {
    return this.#current.target ?? this.#solver.mixer.target;
  }

  /** The same object until the suggestion changes. */
  get suggestion(): ShotChoice | undefined {
    return this.#suggestion;
  }

  /** A person's choice, which is taken at once in every mode. */
  choose(shot: ShotName): void {
    this.#apply({ shot });
  }

  lockOn(target: Place): void {
    this.#apply({ shot: "targetLock", target });
  }

  /** Gives up every lock on a place that no longer exists. */
  release(name: string): void {
    const isLocked = this.shot === "targetLock" && this.target?.name === name;
    const chosen = this.#chosen;
    if (chosen?.shot === "targetLock" && (chosen.target ? chosen.target.name === name : isLocked)) {
      this.#chosen = undefined;
    }
    if (this.#suggestion?.target?.name === name) this.#suggestion = undefined;
    if (isLocked) this.#take(this.#fallback());
  }

  accept(): void {
    if (this.#suggestion) this.#take(this.#suggestion);
  }

  /** Restarts, with a blend from the camera's current pose. */
  takeOverFrom(pose: Pose): void {
    this.#solver.takeOverFrom(pose);
    this.#isRunning = false;
  }

  /** The returned object is reused. */
  step(elapsedS: number, situation: Situation): Picture {
    const context = this.#context;
    const { positionM, velocityMps, accelerationMps2, extentM, attitude, isGroup } = situation.subject;
    const angles = attitude ? attitude.headingRad + attitude.pitchRad + attitude.rollRad : 0;
    const lengths = positionM.lengthSq() + velocityMps.lengthSq() + accelerationMps2.lengthSq() + extentM.lengthSq();
    // A NaN would stay in the springs' state for ever, so skip this step.
    if (!Number.isFinite(elapsedS + angles + lengths + situation.aspect + 1 / situation.aspect))
      return this.#solver.picture;
    const stepS = Math.min(Math.max(elapsedS, 0), LONGEST_STEP_S);
    const isCut = situation.isCut || !this.#isRunning || isGroup !== context.flight.isGroup;
    context.situation = situation;
    if (isCut) this.#cut();
    else if (this.#nowS < this.#courseDueAtS && hasCourse(situation.subject)) this.#restartShot();
    this.#runFor(isCut ? 0 : stepS);
    for (const cue of situation.cues) for (const trigger of this.#triggers) trigger.hear(cue, this.#nowS);
    context.elapsedS = stepS;
    return this.#solver.shoot(context);
  }

  /** For a debug overlay, as of the last step. It allocates, so ask only while that is shown. */
  inspect(): DebugInfo {
    const { mixer, clearance, picture } = this.#solver;
    const { target } = this;
    const wantedM = wantedPositionsM(this.#context, mixer.framing.headingRad, target);
    const rays = [clearance.sight];
    if (mixer.blend === 1) wantedM[this.shot].copy(clearance.sight.toM);
    if (target) rays.push({ fromM: picture.positionM, toM: target.positionM, hit: undefined });
    return {
      ...this.#current,
      target,
      mode: this.#mode,
      blend: mixer.blend,
      stayedS: this.#nowS - this.#chosenAtS,
      pathAheadM: pathAheadM(this.#context.flight),
      wantedM,
      rays,
    };
  }

  #cut(): void {
    const { flight, situation } = this.#context;
    const isNewKind = situation.subject.isGroup !== flight.isGroup;
    const isCourseDue = this.#isRunning && !situation.subject.isGroup && !hasCourse(situation.subject);
    flight.isGroup = situation.subject.isGroup;
    this.#resetTriggers();
    this.#isRunning = true;
    this.#chosenAtS = this.#nowS;
    this.#freeAtS = Math.max(this.#freeAtS, this.#nowS + this.#table.minimumStayS);
    if (isNewKind || this.#mode === "automatic") this.#current = this.#fallback();
    this.#restartShot();
    if (isCourseDue) this.#courseDueAtS = this.#nowS + COURSE_DUE_S;
  }

  #restartShot(): void {
    this.#courseDueAtS = 0;
    this.#context.flight.jumpTo(this.#context.situation.subject);
    this.#solver.mixer.clear();
    this.#solver.clearance.reset();
    this.#solver.mixer.enter(this.shot, this.#context, this.#current.target);
  }

  #runFor(stepS: number): void {
    const context = this.#context;
    const endS = this.#nowS + stepS;
    do {
      const tickAtS = (this.#ticks + 1) * TICK_S;
      const isTick = tickAtS <= endS + SLACK_S;
      const untilS = tickAtS < endS - SLACK_S ? tickAtS : endS;
      context.elapsedS = untilS - this.#nowS;
      const share = untilS === endS ? 1 : context.elapsedS / (endS - this.#nowS);
      context.flight.advance(context.situation.subject, share, context.elapsedS);
      this.#solver.mixer.advance(context);
      this.#nowS = untilS;
      if (isTick) this.#ticks++;
      if (isTick && this.#mode !== "manual") this.#review();
    } while (this.#nowS < endS);
  }

  #review(): void {
    let leader: { trigger: Trigger; shot: ShotName } | undefined;
    for (const trigger of this.#triggers) {
      const shot = trigger.review(this.#context, this.#nowS);
      if (shot) leader ??= { trigger, shot };
    }
    if (this.#nowS + SLACK_S < this.#freeAtS) return;
    const choice = leader ? this.#choiceFor(leader.trigger.rule, leader.shot) : this.#fallback();
    if (leader?.trigger.lead(this.#nowS)) this.#chosen = choice;
    if (isSame(choice, this.#current)) {
      this.#current = choice;
      this.#suggestion = undefined;
    } else if (this.#mode === "automatic") {
      this.#take(choice);
    } else if (!this.#suggestion || !isSame(choice, this.#suggestion)) {
      this.#suggestion = choice;
      this.#freeAtS = this.#nowS + this.#table.minimumStayS;
    }
  }

  /** A lock that was triggered by a place targets that place. Any other keeps its first target. */
  #choiceFor({ name, when = [] }: Rule, shot: ShotName): ShotChoice {
    if (shot !== "targetLock") return { shot, rule: name };
    const { situation, flight } = this.#context;
    let target: Place | undefined;
    for (const { reading } of when) {
      if (reading === "waypointM") target = situation.waypoints[0];
      if (reading === "pointOfInterestM") target = nearestPlace(situation.pointsOfInterest, flight.positionM);
    }
    target ??= this.shot === shot ? this.#current.target : nearestTarget(situation, flight.positionM);
    return { shot, rule: name, target };
  }

  #fallback(): ShotChoice {
    return this.#chosen ?? { shot: this.#context.flight.isGroup ? "audience" : "follow" };
  }

  #apply(choice: ShotChoice): void {
    this.#chosen = choice;
    this.#take(choice);
    this.#freeAtS = this.#nowS + Math.max(this.#table.personHoldS, this.#table.minimumStayS);
  }

  #take(choice: ShotChoice): void {
    const isNew = !isSame(choice, this.#current) || choice.target !== this.#current.target;
    if (this.#isRunning && isNew) this.#solver.mixer.enter(choice.shot, this.#context, choice.target);
    this.#current = choice;
    this.#suggestion = undefined;
    this.#chosenAtS = this.#nowS;
    this.#freeAtS = this.#nowS + this.#table.minimumStayS;
  }

  #resetTriggers(): void {
    const { rules, minimumStayS } = this.#table;
    this.#triggers = rules.map((rule) => new Trigger(rule, minimumStayS + 2 * TICK_S));
    this.#suggestion = undefined;
  }
}

function isSame(choice: ShotChoice, other: ShotChoice): boolean {
  return choice.shot === other.shot && choice.target?.name === other.target?.name;
}
