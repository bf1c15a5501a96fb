import type { StageSettings } from "#contract/api/stage-settings-schemas.ts";
import { DEFAULT_THRESHOLDS } from "#contract/health/thresholds.ts";
import { DEFAULTS } from "#contract/limits/service-defaults.ts";
import { Fleet } from "#formats/mavlink/fleet/fleet.ts";
import { DroneTable } from "#model/swarm/drone-table.ts";
import { DroneStatus, type InputFrame, Mode, PositionKind } from "#proto";
import { AwaitedDrones } from "./awaited-drones.ts";
import { Feeds } from "./feeds.ts";
import { IngestMerger } from "./ingest-merger.ts";
import { inputOf, isEmpty } from "./input.ts";
import { LocalFrame } from "./local-frame.ts";

export const DEFAULT_SETTINGS: StageSettings = {
  heartbeatTimeoutS: DEFAULTS.heartbeatTimeoutS,
  smoothing: DEFAULTS.smoothing,
  localOriginCm: { x: 0, y: 0, z: 0 },
  localAxes: "neu",
  heightReference: "auto",
  expectedIds: "",
  flightRecorder: true,
  health: DEFAULT_THRESHOLDS,
};

/** The live drones and the feeds that drive them. It knows no bus and no clock. */
export class LiveSwarm {
  readonly drones = new DroneTable();
  readonly fleet = new Fleet(this.drones);
  readonly awaited = new AwaitedDrones(this.drones);
  readonly feeds = new Feeds();
  readonly ingests = new IngestMerger((id) =>
    this.drones.statuses[id] === DroneStatus.UNSPECIFIED ? Number.NaN : this.drones.heardAtMs(id),
  );
  settings = DEFAULT_SETTINGS;
  #localFrame = new LocalFrame(DEFAULT_SETTINGS);
  #cuts = 0;

  /** Grows whenever drones jump rather than fly. */
  get cuts(): number {
    return this.#cuts + this.fleet.cuts;
  }

  /** Applies a frame whole, or throws and changes nothing. Real data replaces the demo. Returns whether it held news. */
  apply(frame: InputFrame, atMs: number): boolean {
    const heard = inputOf(frame);
    if (isEmpty(heard)) return false;
    if (!frame.demo) this.endDemo();
    const input = frame.demo ? heard : this.ingests.merge(frame.epoch, heard, atMs);
    if (isEmpty(input)) return false;

    const { positionIds, localM, colorIds, colors, telemetry } = input;
    if (telemetry) this.fleet.apply(telemetry, this.#localFrame.originM, atMs);
    if (positionIds.length > 0) {
      const positionsM = frame.demo ? localM : this.#localFrame.stageFromLocal(localM);
      this.drones.place(positionIds, positionsM, frame.colorIds ? undefined : colors, atMs);
    }
    if (frame.colorIds) this.drones.color(colorIds, colors, atMs);
    if (frame.fromAircraft) {
      for (const ids of [positionIds, colorIds]) for (const id of ids) this.fleet.aircraft.hear(id, atMs);
    }
    // The rest of a text, or a radio's report, does not show that any aircraft is still heard.
    if (telemetry?.heardIds.length === 0) return true;
    // Aircraft report independently, so all MAVLink is one feed. A frozen aircraft shows by its own position's age.
    this.feeds.sample(telemetry ? "MAVLink" : frame.sender, frame.demo ? Mode.DEMO : Mode.LIVE, atMs, frame.demoClock);
    return true;
  }

  /** Drones in local coordinates move at once, even if their sender has stopped. */
  changeSettings(settings: StageSettings): void {
    const [before, after] = [this.#localFrame, new LocalFrame(settings)];
    this.settings = settings;
    this.#localFrame = after;
    this.fleet.setHeightReference(settings.heightReference);
    if (after.equals(before) || this.feeds.has(Mode.DEMO)) return;

    const { drones } = this;
    for (const id of [...drones.membership.connected, ...drones.membership.lost]) {
      const kind = this.fleet.kindOfPosition(id);
      if (kind >= PositionKind.RAW_GPS) continue;
      const stageM = [0, 1, 2].map((axis) => drones.positionCm(id, axis) / 100);
      // MAVLink defines its own axes, so only the origin concerns it.
      const [northM, eastM, upM] =
        kind === PositionKind.LOCAL
          ? stageM.map((metres, axis) => metres - before.originM[axis] + after.originM[axis])
          : after.stageFromLocal(before.localFromStage(stageM));
      drones.move(id, northM, eastM, upM);
    }
    this.#cuts++;
  }

  /** Returns whether there was a demo to clear. It never shares the table with real data. */
  endDemo(): boolean {
    if (!this.feeds.has(Mode.DEMO)) return false;
    this.clear();
    return true;
  }

  /** Returns how many drones were forgotten. */
  clear(): number {
    this.awaited.clear();
    this.feeds.clear();
    this.fleet.clear();
    this.#cuts++;
    return this.drones.clear();
  }

  /**
   * Times out silent drones and feeds, and updates an automatic anchor's altitude. Returns whether the picture has
   * changed.
   */
  expire(nowMs: number): boolean {
    const { drones } = this;
    const beforeMs = nowMs - this.settings.heartbeatTimeoutS * 1000;
    const hasLost = [drones.expire(beforeMs), this.awaited.expire(beforeMs)].includes(true);
    this.fleet.expire(beforeMs);
    const hasMoved = this.fleet.followGround(nowMs);
    const isOnStage = (sampledAtMs: number): boolean =>
      drones.membership.connected.some(
        (id) => drones.heardAtMs(id) === sampledAtMs || drones.placedAtMs(id) === sampledAtMs,
      );
    return this.feeds.retire(nowMs, isOnStage) || hasLost || hasMoved;
  }
}
