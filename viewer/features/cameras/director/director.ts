import type { Vector3 } from "three";
import type { DIRECTOR_MODES } from "#contract/api/view.ts";
import type { SightLine } from "./clearance.ts";
import { Flight } from "./motion/flight.ts";
import type { Pose } from "./motion/framing.ts";
import { createSituation, nearestPlace, type Place, type Situation } from "./motion/situation.ts";
import { pathAheadM, wantedPositionsM } from "./preview.ts";
import { type Picture, Rig } from "./rig.ts";
import { DEFAULT_RULES, type Rule, type RuleTable } from "./rules.ts";
import type { Moment } from "./shots/shot.ts";
import { SHOTS, type ShotName } from "./shots/shots.ts";
import { nearestTarget } from "./shots/target-lock.ts";
import { SLACK_S, Trigger } from "./trigger.ts";

export type Mode = (typeof DIRECTOR_MODES)[number];

/** Rules are read on this beat and not at frames, so cuts fall at the same times at any frame rate. */
const TICK_S = 1 / 60;
/** A longer step, as after a hidden tab, counts as this long. */
const LONGEST_STEP_S = 2;

/** A shot, and the reason for it. */
export interface Call {
  shot: ShotName;
  /** The name of the rule; unset for a person's choice, or when no rule applies. */
  rule?: string;
  target?: Place;
}

export interface Insight extends Call {
  mode: Mode;
  /** How far the shot has blended in, from 0 to 1. */
  blend: number;
  stayedS: number;
  /** Where the subject is going, if it keeps its speed and its turn. */
  pathAheadM: Vector3[];
  wantedM: Record<ShotName, Vector3>;
  rays: SightLine[];
}

/** Chooses shots and moves the camera. It has no clock: the same steps always give the same film. */
export class Director {
  readonly #rig = new Rig();
  readonly #moment: Moment = { flight: new Flight(), situation: createSituation(), elapsedS: 0 };
  #mode: Mode = "manual";
  #table: RuleTable;
  #triggers: Trigger[] = [];
  #call: Call = { shot: "follow" };
  /** What a person or a cue last chose, to which the camera comes back when no rule applies. */
  #chosen: Call | undefined;
  #suggestion: Call | undefined;
  #isRolling = false;
  #nowS = 0;
  #ticks = 0;
  #calledAtS = 0;
  /** No rule changes the shot, or the suggestion, before this. */
  #freeAtS = 0;

  constructor(rules: RuleTable = DEFAULT_RULES) {
    this.#table = rules;
  }

  get mode(): Mode {
    return this.#mode;
  }

  set mode(mode: Mode) {
    if (mode === this.#mode) return;
    this.#mode = mode;
    this.#freeAtS = Math.min(this.#freeAtS, this.#calledAtS + this.#table.minimumStayS);
    this.#rearm();
  }

  get rules(): RuleTable {
    return this.#table;
  }

  /** A table from outside goes through `readRules` first. */
  set rules(table: RuleTable) {
    this.#table = table;
    this.#rearm();
  }

  get shot(): ShotName {
    return this.#call.shot;
  }

  /** What the target lock holds in view. */
  get target(): Place | undefined {
    return this.#call.target ?? this.#rig.mixer.target;
  }

  /** The same object for as long as it stands. */
  get suggestion(): Call | undefined {
    return this.#suggestion;
  }

  /** A person's choice, which is taken at once in every mode. */
  choose(shot: ShotName): void {
    this.#obey({ shot });
  }

  lockOn(target: Place): void {
    this.#obey({ shot: "targetLock", target });
  }

  accept(): void {
    if (this.#suggestion) this.#take(this.#suggestion);
  }

  /** Starts afresh, with a glide from where another hand left the camera. */
  takeOverFrom(pose: Pose): void {
    this.#rig.takeOverFrom(pose);
    this.#isRolling = false;
  }

  /** The picture is the same object each time. */
  step(elapsedS: number, situation: Situation): Picture {
    const moment = this.#moment;
    const { positionM, velocityMps, accelerationMps2, extentM, attitude, isGroup } = situation.subject;
    const angles = attitude ? attitude.headingRad + attitude.pitchRad + attitude.rollRad : 0;
    const lengths = positionM.lengthSq() + velocityMps.lengthSq() + accelerationMps2.lengthSq() + extentM.lengthSq();
    // One NaN would stay in the springs for good, so the camera holds still through it.
    if (!Number.isFinite(elapsedS + angles + lengths + situation.aspect + 1 / situation.aspect))
      return this.#rig.picture;
    const stepS = Math.min(Math.max(elapsedS, 0), LONGEST_STEP_S);
    const isCut = situation.isCut || !this.#isRolling || isGroup !== moment.flight.isGroup;
    moment.situation = situation;
    if (isCut) this.#cut();
    this.#runFor(isCut ? 0 : stepS);
    for (const cue of situation.cues) for (const trigger of this.#triggers) trigger.hear(cue, this.#nowS);
    moment.elapsedS = stepS;
    return this.#rig.shoot(moment);
  }

  /** For a debug overlay, as of the last step. It allocates, so ask only while that is shown. */
  inspect(): Insight {
    const { mixer, clearance, picture } = this.#rig;
    const { target } = this;
    const wantedM = wantedPositionsM(this.#moment, mixer.framing.headingRad, target);
    const rays = [clearance.sight];
    if (mixer.blend === 1) wantedM[this.shot].copy(clearance.sight.toM);
    if (target) rays.push({ fromM: picture.positionM, toM: target.positionM, hit: undefined });
    return {
      ...this.#call,
      target,
      mode: this.#mode,
      blend: mixer.blend,
      stayedS: this.#nowS - this.#calledAtS,
      pathAheadM: pathAheadM(this.#moment.flight),
      wantedM,
      rays,
    };
  }

  #cut(): void {
    const { flight, situation } = this.#moment;
    const isNewKind = situation.subject.isGroup !== flight.isGroup;
    flight.jumpTo(situation.subject);
    this.#rearm();
    this.#rig.mixer.clear();
    this.#rig.clearance.reset();
    this.#isRolling = true;
    this.#calledAtS = this.#nowS;
    this.#freeAtS = Math.max(this.#freeAtS, this.#nowS + this.#table.minimumStayS);
    if (isNewKind || this.#mode === "automatic") this.#call = this.#resting();
    this.#rig.mixer.enter(SHOTS[this.shot], this.#moment, this.#call.target);
  }

  #runFor(stepS: number): void {
    const moment = this.#moment;
    const endS = this.#nowS + stepS;
    do {
      const tickAtS = (this.#ticks + 1) * TICK_S;
      const isTick = tickAtS <= endS + SLACK_S;
      const untilS = tickAtS < endS - SLACK_S ? tickAtS : endS;
      moment.elapsedS = untilS - this.#nowS;
      const share = untilS === endS ? 1 : moment.elapsedS / (endS - this.#nowS);
      moment.flight.advance(moment.situation.subject, share, moment.elapsedS);
      this.#rig.mixer.advance(moment);
      this.#nowS = untilS;
      if (isTick) this.#ticks++;
      if (isTick && this.#mode !== "manual") this.#review();
    } while (this.#nowS < endS);
  }

  #review(): void {
    let leader: { trigger: Trigger; shot: ShotName } | undefined;
    for (const trigger of this.#triggers) {
      const shot = trigger.review(this.#moment, this.#nowS);
      if (shot) leader ??= { trigger, shot };
    }
    if (this.#nowS + SLACK_S < this.#freeAtS) return;
    const call = leader ? this.#callFor(leader.trigger.rule, leader.shot) : this.#resting();
    if (leader?.trigger.lead(this.#nowS)) this.#chosen = call;
    if (isSame(call, this.#call)) {
      this.#call = call;
      this.#suggestion = undefined;
    } else if (this.#mode === "automatic") {
      this.#take(call);
    } else if (!this.#suggestion || !isSame(call, this.#suggestion)) {
      this.#suggestion = call;
      this.#freeAtS = this.#nowS + this.#table.minimumStayS;
    }
  }

  /** A lock that a place set off is on that place. Any other keeps the target that it began with. */
  #callFor({ name, when = [] }: Rule, shot: ShotName): Call {
    if (shot !== "targetLock") return { shot, rule: name };
    const { situation, flight } = this.#moment;
    let target: Place | undefined;
    for (const { reading } of when) {
      if (reading === "waypointM") target = situation.waypoints[0];
      if (reading === "pointOfInterestM") target = nearestPlace(situation.pointsOfInterest, flight.positionM);
    }
    target ??= this.shot === shot ? this.#call.target : nearestTarget(situation, flight.positionM);
    return { shot, rule: name, target };
  }

  #resting(): Call {
    return this.#chosen ?? { shot: this.#moment.flight.isGroup ? "audience" : "follow" };
  }

  #obey(call: Call): void {
    this.#chosen = call;
    this.#take(call);
    this.#freeAtS = this.#nowS + Math.max(this.#table.personHoldS, this.#table.minimumStayS);
  }

  #take(call: Call): void {
    const isNew = !isSame(call, this.#call) || call.target !== this.#call.target;
    if (this.#isRolling && isNew) this.#rig.mixer.enter(SHOTS[call.shot], this.#moment, call.target);
    this.#call = call;
    this.#suggestion = undefined;
    this.#calledAtS = this.#nowS;
    this.#freeAtS = this.#nowS + this.#table.minimumStayS;
  }

  #rearm(): void {
    const { rules, minimumStayS } = this.#table;
    this.#triggers = rules.map((rule) => new Trigger(rule, minimumStayS + 2 * TICK_S));
    this.#suggestion = undefined;
  }
}

function isSame(call: Call, other: Call): boolean {
  return call.shot === other.shot && call.target?.name === other.target?.name;
}
