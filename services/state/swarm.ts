import { columnOf } from "../../lib/columns/columns.ts";
import { POSITION_STALE_MS } from "../../lib/stream/frame.ts";
import { type InputFrame, Mode } from "../../proto/index.ts";
import { DroneTable } from "./drone-table.ts";
import { FeedRhythm } from "./feed-rhythm.ts";

/** A drone counts as still heard, for `withStalePosition`, if anything of it came this much after its position. */
const HEARD_SINCE_MS = 1000;

/** The drones and the feeds that drive them. It knows no bus and no clock. */
export class Swarm {
  readonly drones = new DroneTable();
  readonly feeds = new Map<Mode, FeedRhythm>();
  heartbeatTimeoutS: number;
  /** Grows whenever drones jump rather than fly. */
  cuts = 0;

  constructor(heartbeatTimeoutS: number) {
    this.heartbeatTimeoutS = heartbeatTimeoutS;
  }

  /** Applies a frame whole, or throws and changes nothing. Real data replaces the demo. */
  apply(frame: InputFrame, atMs: number): void {
    const positionIds = columnOf(Uint16Array, frame.positionIds);
    const positionsM = columnOf(Float32Array, frame.positionsM, positionIds.length * 3);
    const colorIds = frame.colorIds ? columnOf(Uint16Array, frame.colorIds) : positionIds;
    const colors = columnOf(Int32Array, frame.colors, colorIds.length);
    if (positionIds.length + colorIds.length === 0) return;

    const mode = frame.demo ? Mode.DEMO : Mode.LIVE;
    if (!frame.demo) this.endDemo();
    this.drones.place(positionIds, positionsM, frame.colorIds ? undefined : colors, atMs);
    if (frame.colorIds) this.drones.color(colorIds, colors, atMs);
    const feed = this.feeds.get(mode);
    if (feed) feed.sample(atMs);
    else this.feeds.set(mode, new FeedRhythm(atMs));
  }

  /** Returns whether there was a demo to clear. It never shares the table with real data. */
  endDemo(): boolean {
    if (!this.feeds.delete(Mode.DEMO)) return false;
    this.drones.clear();
    this.cuts++;
    return true;
  }

  /** Returns how many drones were forgotten. */
  clear(): number {
    this.feeds.clear();
    this.cuts++;
    return this.drones.clear();
  }

  /** Returns whether any drone was lost. */
  expire(nowMs: number): boolean {
    return this.drones.expire(nowMs - this.heartbeatTimeoutS * 1000);
  }

  /** Drones whose position has stopped coming while other data has not. */
  withStalePosition(nowMs: number): number[] {
    const { drones } = this;
    const stale: number[] = [];
    const { connected } = drones.membership;
    for (let i = 0; i < connected.length; i++) {
      const id = connected[i];
      const isOld = nowMs - drones.placedAtMs(id) > POSITION_STALE_MS;
      if (isOld && drones.heardAtMs(id) - drones.placedAtMs(id) > HEARD_SINCE_MS) stale.push(id);
    }
    return stale;
  }
}
