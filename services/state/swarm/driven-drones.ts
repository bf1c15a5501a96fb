import { columnOf, MAX_DRONES } from "#core/drones/columns.ts";
import { DEFAULT_COLOR, DroneTable } from "#model/swarm/drone-table.ts";
import { type BackendFrame, DroneStatus, Mode } from "#proto";
import { FeedTiming } from "./feed-timing.ts";
import type { FeedState } from "./feeds.ts";
import { ReplayTimes } from "./replay-times.ts";

/** Far enough for any anchor on Earth, and within the frame's 32 bits. */
const MAX_COORDINATE_CM = 2.1e9;

interface Driver extends FeedState {
  name: string;
  number: number;
  drones: number;
  timing: FeedTiming;
  /** While it plays a recording, the recorded feeds replace its own. */
  replayedFeeds?: FeedState["timing"][] | undefined;
}

/** The state of the drones that backends own. It overlays the live data, which is still updated. */
export class DrivenDrones {
  readonly drones = new DroneTable();
  /** The number of the backend that owns each drone; 0 for live. */
  readonly owners = new Uint8Array(MAX_DRONES);
  readonly attitudesDeg = new Float32Array(MAX_DRONES * 3);
  /** Whether its backend has given a drone's roll and pitch, and whether its yaw. Until then they are 0. */
  readonly hasTilt = new Uint8Array(MAX_DRONES);
  readonly hasHeading = new Uint8Array(MAX_DRONES);
  /** Whether any backend that owns drones may have given an attitude. */
  hasAttitudes = false;
  /** Updates for drones that their backend did not own. */
  ignored = 0;
  cuts = 0;
  readonly #replayTimes = new ReplayTimes();
  readonly #drivers = new Map<string, Driver>();

  get isEmpty(): boolean {
    return this.#drivers.size === 0;
  }

  drivers(): Driver[] {
    return [...this.#drivers.values()];
  }

  feeds(): FeedState[] {
    return this.drivers().flatMap(({ mode, timing, replayedFeeds = [timing] }) =>
      replayedFeeds.map((own) => ({ mode, timing: own })),
    );
  }

  /** Each drone starts at its live position, so that taking over makes no jump. */
  take(ids: Uint16Array, { name, mode }: Pick<Driver, "name" | "mode">, live: DroneTable, nowMs: number): void {
    if (ids.length === 0) return;
    const driver = this.#drivers.get(name) ?? {
      name,
      mode,
      number: this.#freeNumber(),
      drones: 0,
      timing: new FeedTiming(nowMs),
    };
    this.#drivers.set(name, driver);
    driver.drones += ids.length;
    for (const id of ids) {
      this.owners[id] = driver.number;
      this.drones.hear(id, nowMs);
      if (live.statuses[id] !== DroneStatus.CONNECTED) continue;
      if (live.hasColor(id)) this.drones.paint(id, live.colorOf(id));
      const metres = (axis: number): number => live.positionCm(id, axis) / 100;
      this.drones.placeOne(id, metres(0), metres(1), metres(2), nowMs);
    }
  }

  /** The drones of one binding. */
  giveBack(ids: Uint16Array): void {
    const driver = this.drivers().find(({ number }) => number === this.owners[ids[0]]);
    if (!driver) return;
    driver.drones -= ids.length;
    driver.replayedFeeds = undefined;
    if (driver.drones === 0) this.#drivers.delete(driver.name);
    for (const id of ids) {
      this.owners[id] = 0;
      this.drones.forget(id);
      this.#replayTimes.forget(id);
      this.attitudesDeg[id * 3] = this.attitudesDeg[id * 3 + 1] = this.attitudesDeg[id * 3 + 2] = 0;
      this.hasTilt[id] = this.hasHeading[id] = 0;
    }
    if (this.isEmpty) this.hasAttitudes = false;
    this.cuts++;
  }

  /** Returns whether the frame held a drone that its backend owns. Mismatched columns throw, and change nothing. */
  apply(frame: BackendFrame, atMs: number): boolean {
    const ids = columnOf(Uint16Array, frame.ids);
    const positionsCm = columnOf(Float32Array, frame.positionsCm, ids.length * 3);
    const colors = frame.colors.length > 0 ? columnOf(Int32Array, frame.colors, ids.length) : undefined;
    const attitudes =
      frame.attitudesDeg.length > 0 ? columnOf(Float32Array, frame.attitudesDeg, ids.length * 3) : undefined;
    const replay = frame.replay && this.#replayTimes.of(frame.replay, { rows: ids.length, isCut: frame.cut, atMs });
    const driver = this.#drivers.get(frame.backend);
    const number = driver?.number ?? -1;
    const { drones, owners } = this;
    this.hasAttitudes ||= attitudes !== undefined;
    const setsAttitudes = this.hasAttitudes;
    const isPlayback = driver?.mode === Mode.PLAYBACK || replay !== undefined;

    let taken = 0;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      if (owners[id] !== number) continue;
      taken++;
      const lostCm = replay?.lostAtCm(id);
      if (replay && lostCm) {
        drones.lose(id, lostCm[0] * 0.01, lostCm[1] * 0.01, lostCm[2] * 0.01, replay.heardAtMs(id, row));
        continue;
      }
      const x = positionsCm[row * 3];
      const y = positionsCm[row * 3 + 1];
      const z = positionsCm[row * 3 + 2];
      const isThere = Math.abs(x) + Math.abs(y) + Math.abs(z) <= MAX_COORDINATE_CM;
      if (isThere) drones.placeOne(id, x * 0.01, y * 0.01, z * 0.01, replay ? replay.placedAtMs(id, row) : atMs);
      else drones.unplace(id);
      drones.hear(id, replay && isThere ? replay.heardAtMs(id, row) : atMs);
      // A recording's roster trails its frames, so it may still list a drone whose first colour has come.
      if (colors?.[row] === DEFAULT_COLOR && replay?.isColorless(id)) drones.unpaint(id);
      else if (colors) drones.paint(id, colors[row]);
      if (setsAttitudes) this.#turn(id, attitudes, row, isPlayback);
    }
    this.ignored += ids.length - taken;
    if (taken === 0) return false;
    driver?.timing.sample(atMs);
    // Between the frames of a replay, the same backend may hold other drones still.
    if (driver && (replay || frame.cut)) driver.replayedFeeds = replay?.feeds;
    if (frame.cut) this.cuts++;
    return true;
  }

  /** Shows and recordings hold 0 for an angle that nobody gave, so theirs count once they have been anything else. */
  #turn(id: number, anglesDeg: Float32Array | undefined, row: number, isPlayback: boolean): void {
    const { attitudesDeg, hasTilt, hasHeading } = this;
    for (let axis = 0; axis < 3; axis++) attitudesDeg[id * 3 + axis] = anglesDeg?.[row * 3 + axis] || 0;
    if (!anglesDeg || !isPlayback) hasTilt[id] = hasHeading[id] = anglesDeg ? 1 : 0;
    else if (anglesDeg[row * 3] || anglesDeg[row * 3 + 1]) hasTilt[id] = hasHeading[id] = 1;
    else if (anglesDeg[row * 3 + 2]) hasHeading[id] = 1;
  }

  #freeNumber(): number {
    let number = 1;
    while (this.drivers().some((driver) => driver.number === number)) number++;
    return number;
  }
}
