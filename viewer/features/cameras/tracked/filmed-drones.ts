import { type Color, Vector3 } from "three";
import type { Poses } from "#client/index.ts";
import { rowOf } from "#contract/stream/attitudes.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import { attitudeInRow, FlightEstimate } from "./flight-estimate.ts";
import { type DroneSource, ledFromBytes } from "./tracker.ts";

const sampleM = new Vector3();

/** The drones of a video. Set `poses` for each frame, and query with the show time. */
export class FilmedDrones implements DroneSource {
  readonly cuts = 0;
  poses: Poses | undefined;
  readonly #flights = new Map<number, FlightEstimate>();

  flightOf(id: number, nowMs: number): FlightEstimate | undefined {
    const row = this.poses ? rowOf(id, this.poses.ids) : -1;
    if (!this.poses || row < 0) return undefined;
    const { positionsCm, attitudesDeg } = this.poses;
    const flight = this.#flights.get(id) ?? new FlightEstimate();
    this.#flights.set(id, flight);
    sceneFromStage(positionsCm[row * 3], positionsCm[row * 3 + 1], positionsCm[row * 3 + 2], sampleM);
    flight.observe(nowMs / 1000, sampleM, attitudeInRow(attitudesDeg, row));
    flight.advanceTo(nowMs / 1000).positionM.copy(sampleM);
    return flight;
  }

  readLed(id: number, led: Color): void {
    if (this.poses) ledFromBytes(this.poses.colors, rowOf(id, this.poses.ids), led);
  }
}
