import { signal } from "@preact/signals";
import { Vector3 } from "three";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { Scene } from "#scene/scene.ts";
import { droneRadiusM } from "#session/settings/settings.ts";
import { MARK, TWEEN } from "#session/swarm/shown-swarm.ts";
import { subjectOfGroup } from "../director/group.ts";
import { createSituation, type Situation } from "../director/motion/situation.ts";
import { flightsOf } from "../tracked/flights.ts";
import { CueWatch } from "./cue-watch.ts";
import { subjectOfDrone } from "./drone-subject.ts";
import type { Waypoints } from "./waypoints.ts";

/** A group's velocity is the mean of this many of its drones'. */
const VELOCITY_SAMPLES = 64;
const VELOCITY_SPAN_MS = 20;
/** A subject that moves faster than this, or a playhead that gains more than this, counts as a cut. */
const JUMP = { speedMps: 60, gainS: 0.5 };

/** Builds the director's input from the live scene, but for what depends on the station's screen. */
export class LiveSituation {
  readonly situation: Situation = createSituation();
  /** Undefined unless the subject is a single drone that is being drawn. */
  readonly droneId = signal<number | undefined>();
  readonly #scene: Scene;
  readonly #waypoints: Waypoints;
  readonly #cues = new CueWatch();
  readonly #slots = new Uint16Array(MAX_DRONES);
  readonly #pointM = new Vector3();
  readonly #last = { atMs: 0, timeS: 0, cuts: 0, positionM: new Vector3() };

  constructor(scene: Scene, waypoints: Waypoints) {
    this.#scene = scene;
    this.#waypoints = waypoints;
  }

  /** Without ids, the subject is the swarm. Returns whether it is being drawn. */
  fill(ids: readonly number[] | undefined, nowMs: number, isFirst: boolean): boolean {
    const { situation } = this;
    const { link, picture, playback } = this.#scene.session;
    const { swarm, scenery } = this.#scene;
    const timeS = playback.timeS();
    const last = this.#last;
    const elapsedS = (nowMs - last.atMs) / 1000;
    // A slow station is sent keyframes, which count as cuts though nothing has jumped.
    const mayBeCut = last.cuts !== swarm.cuts;
    const isSeek = mayBeCut && timeS - last.timeS > elapsedS * (link.transport.peek()?.rate ?? 1) + JUMP.gainS;
    const isPlayingOn = link.isPlaying.peek() && !isSeek && !isFirst && playback.wantedS.peek() === undefined;
    const show = picture.loadedShow.peek();
    situation.cues = this.#cues.passed(show?.cues ?? [], timeS, isPlayingOn);
    situation.waypoints = show ? this.#waypoints.all.filter((waypoint) => waypoint.timeS > timeS) : [];
    situation.pointsOfInterest = scenery.points.peek();
    situation.obstacles = scenery.obstacles;
    const isThere = this.#fillSubject(ids, nowMs);
    situation.isCut = mayBeCut && situation.subject.positionM.distanceTo(last.positionM) > JUMP.speedMps * elapsedS;
    Object.assign(last, { atMs: nowMs, timeS, cuts: swarm.cuts });
    last.positionM.copy(situation.subject.positionM);
    return isThere;
  }

  #fillSubject(ids: readonly number[] | undefined, nowMs: number): boolean {
    const { swarm } = this.#scene;
    if (ids?.length === 1) return this.#fillDrone(ids[0], nowMs);
    // A swarm of one drone is filmed as a single drone.
    const onlySlot = !ids && swarm.shownCount === 1 ? swarm.marks.findIndex((mark) => mark !== MARK.hidden) : -1;
    return onlySlot >= 0 ? this.#fillDrone(swarm.ids[onlySlot], nowMs) : this.#fillGroup(ids, nowMs);
  }

  #fillDrone(id: number, nowMs: number): boolean {
    const flight = flightsOf(this.#scene).at(id, nowMs);
    this.droneId.value = flight && id;
    if (flight)
      subjectOfDrone(flight, droneRadiusM(this.#scene.session.settings.current.peek()), this.situation.subject);
    return !!flight;
  }

  #fillGroup(ids: readonly number[] | undefined, nowMs: number): boolean {
    const { swarm } = this.#scene;
    const { subject } = this.situation;
    this.droneId.value = undefined;
    const members = this.#slots;
    let count = 0;
    for (let index = 0; index < (ids?.length ?? swarm.count); index++) {
      const slot = ids ? swarm.slotOf(ids[index]) : index;
      if (slot >= 0 && swarm.marks[slot] <= MARK.stale) members[count++] = slot;
    }
    const positions = { positionsM: swarm.tweens, stride: TWEEN.stride, offset: TWEEN.to };
    if (!subjectOfGroup({ count, members, colors: swarm.colors, ...positions }, subject)) return false;

    const samples = Math.min(count, VELOCITY_SAMPLES);
    subject.velocityMps.setScalar(0);
    for (let sample = 0; sample < samples; sample++) {
      const slot = members[Math.floor((sample * count) / samples)];
      subject.velocityMps.add(swarm.positionAt(slot, nowMs + VELOCITY_SPAN_MS, this.#pointM));
      subject.velocityMps.sub(swarm.positionAt(slot, nowMs, this.#pointM));
    }
    subject.velocityMps.multiplyScalar(1000 / VELOCITY_SPAN_MS / samples);
    subject.accelerationMps2.setScalar(0);
    return true;
  }
}
