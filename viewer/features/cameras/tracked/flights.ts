import { Vector3 } from "three";
import type { Frame } from "#client/index.ts";
import { rowOf } from "#contract/stream/attitudes.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import { MARK } from "#session/swarm/shown-swarm.ts";
import { attitudeInRow, FlightEstimate } from "./flight-estimate.ts";
import { type DroneSource, ledFromBytes } from "./tracker.ts";

/** A drone that has not been queried for this long is dropped. */
const FORGET_AFTER_MS = 3000;
const sampleM = new Vector3();

/** Keeps a `FlightEstimate` for each drone that is queried. It costs nothing while there are none. */
class Flights {
  readonly #scene: Scene;
  readonly #followed = new Map<number, { flight: FlightEstimate; askedAtMs: number }>();
  #frameMs = 0;
  #hasNewIds = false;

  constructor(scene: Scene) {
    this.#scene = scene;
    const { link, picture } = scene.session;
    picture.attitudes.subscribe(() => {
      for (const [id, { flight }] of this.#followed) this.#observeAttitude(id, flight);
    });
    picture.onFrame((frame) => {
      // A review's clock jumps either way, and is not the stream's.
      const stepMs = frame.timeMs - this.#frameMs;
      if (frame.cut && (stepMs < 0 || stepMs > FORGET_AFTER_MS)) this.#followed.clear();
      this.#frameMs = frame.timeMs;
      for (const [id, { flight }] of this.#followed) this.#observePosition(id, flight, frame);
    });
    link.tick.subscribe(() => this.#review());
  }

  /**
   * A drone's estimate at a frame's time, or undefined while it is not drawn. Its position is where the swarm draws it.
   * Call it at every frame; the object is reused.
   */
  at(id: number, nowMs: number): FlightEstimate | undefined {
    const { picture } = this.#scene.session;
    const entry = this.#followed.get(id) ?? this.#follow(id);
    entry.askedAtMs = nowMs;
    const flight = entry.flight.advanceTo(picture.timeMs() / 1000);
    if (!picture.isMoving.peek()) flight.velocityMps.copy(flight.accelerationMps2.setScalar(0));
    return this.#scene.swarm.locate(id, nowMs, flight.positionM) ? flight : undefined;
  }

  #follow(id: number): { flight: FlightEstimate; askedAtMs: number } {
    const entry = { flight: new FlightEstimate(), askedAtMs: 0 };
    const { frame } = this.#scene.session.picture;
    if (frame) this.#observePosition(id, entry.flight, frame);
    this.#followed.set(id, entry);
    this.#hasNewIds = true;
    return entry;
  }

  #review(): void {
    for (const [id, { askedAtMs }] of this.#followed) {
      if (performance.now() - askedAtMs > FORGET_AFTER_MS) this.#hasNewIds = this.#followed.delete(id);
    }
    if (this.#hasNewIds) this.#scene.session.picture.watchAttitudes([...this.#followed.keys()]);
    this.#hasNewIds = false;
  }

  #observePosition(
    id: number,
    flight: FlightEstimate,
    { ids, count, positionsCm, placedAtMs, cut, timeMs }: Frame,
  ): void {
    const row = rowOf(id, ids, count);
    if (row < 0) return;
    sceneFromStage(positionsCm[row * 3], positionsCm[row * 3 + 1], positionsCm[row * 3 + 2], sampleM);
    const sampledAtS = (Number.isNaN(placedAtMs[row]) ? timeMs : placedAtMs[row]) / 1000;
    if (cut) flight.expectCut(sampledAtS, sampleM);
    flight.observe(sampledAtS, sampleM);
    this.#observeAttitude(id, flight);
  }

  #observeAttitude(id: number, flight: FlightEstimate): void {
    const attitudes = this.#scene.session.picture.attitudes.peek();
    if (!attitudes) return;
    const { ids, attitudesDeg, timeMs } = attitudes;
    const row = rowOf(id, ids);
    if (row >= 0) flight.observeAttitude(timeMs / 1000, attitudeInRow(attitudesDeg, row));
  }
}

export const flightsOf = perScene((scene) => new Flights(scene));

/** The live swarm as a `DroneSource`. */
export function liveDrones(scene: Scene): DroneSource {
  const { swarm } = scene;
  const flights = flightsOf(scene);
  return {
    get cuts() {
      return swarm.cuts;
    },
    flightOf(id, nowMs) {
      const flight = flights.at(id, nowMs);
      return swarm.marks[swarm.slotOf(id)] === MARK.none ? flight : undefined;
    },
    readLed: (id, led) => ledFromBytes(swarm.colors, swarm.slotOf(id), led),
  };
}
