import { Vector3 } from "three";
import type { Attitudes, Frame } from "#client/index.ts";
import { rowOf } from "#contract/stream/attitudes.ts";
import type { Scene } from "#scene/scene.ts";
import { perScene } from "#scene/scene.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import { FlightEstimate } from "./flight-estimate.ts";

/** A drone that has not been queried for this long is dropped. */
const FORGET_AFTER_MS = 3000;
const sampleM = new Vector3();

/** Keeps a `FlightEstimate` for each drone that is queried. It costs nothing while there are none. */
class Flights {
  readonly #scene: Scene;
  readonly #followed = new Map<number, { flight: FlightEstimate; askedAtMs: number }>();
  #attitudes: Attitudes | undefined;
  #hasNewIds = false;

  constructor(scene: Scene) {
    this.#scene = scene;
    const { stage, tick } = scene.session.link;
    stage.on("attitudes", (attitudes) => {
      this.#attitudes = attitudes;
      for (const [id, { flight }] of this.#followed) this.#turn(id, flight);
    });
    stage.on("frame", (frame) => {
      for (const [id, { flight }] of this.#followed) this.#place(id, flight, frame);
    });
    tick.subscribe(() => this.#review());
  }

  /**
   * A drone's estimate at a frame's time, or undefined while it is not drawn. Its position is where the swarm draws it.
   * Call it at every frame; the object is reused.
   */
  at(id: number, nowMs: number): FlightEstimate | undefined {
    const { link } = this.#scene.session;
    const { swarm } = this.#scene;
    const entry = this.#followed.get(id) ?? this.#follow(id);
    entry.askedAtMs = nowMs;
    const flight = entry.flight.advanceTo(link.pictureTimeMs() / 1000);
    if (!link.syncing.peek()) flight.velocityMps.copy(flight.accelerationMps2.setScalar(0));
    return swarm.locate(id, nowMs, flight.positionM) ? flight : undefined;
  }

  #follow(id: number): { flight: FlightEstimate; askedAtMs: number } {
    const entry = { flight: new FlightEstimate(), askedAtMs: 0 };
    const { frame } = this.#scene.session.link.stage;
    if (frame) this.#place(id, entry.flight, frame);
    this.#followed.set(id, entry);
    this.#hasNewIds = true;
    return entry;
  }

  #review(): void {
    for (const [id, { askedAtMs }] of this.#followed) {
      if (performance.now() - askedAtMs > FORGET_AFTER_MS) this.#hasNewIds = this.#followed.delete(id);
    }
    if (this.#hasNewIds) this.#scene.session.link.stage.watchAttitudes([...this.#followed.keys()]);
    this.#hasNewIds = false;
  }

  #place(id: number, flight: FlightEstimate, { ids, count, positionsCm, placedAtMs, cut }: Frame): void {
    const row = rowOf(id, ids, count);
    if (row < 0) return;
    sceneFromStage(positionsCm[row * 3], positionsCm[row * 3 + 1], positionsCm[row * 3 + 2], sampleM);
    if (cut) flight.expectCut(placedAtMs[row] / 1000, sampleM);
    flight.observe(placedAtMs[row] / 1000, sampleM);
    this.#turn(id, flight);
  }

  #turn(id: number, flight: FlightEstimate): void {
    if (!this.#attitudes) return;
    const { ids, attitudesDeg, timeMs } = this.#attitudes;
    const at = rowOf(id, ids) * 3;
    if (at < 0) return;
    flight.observeAttitude(timeMs / 1000, {
      roll: attitudesDeg[at],
      pitch: attitudesDeg[at + 1],
      yaw: attitudesDeg[at + 2],
    });
  }
}

export const flightsOf = perScene((scene) => new Flights(scene));
