import { FIRST_SITE_ID } from "#contract/limits/sites.ts";
import { idsWhere } from "#core/drones/id-ranges.ts";
import type { DroneTable, Membership } from "#model/swarm/drone-table.ts";
import { DroneStatus } from "#proto";
import { DrivenDrones } from "./driven-drones.ts";
import type { FeedState } from "./feeds.ts";
import { LiveSwarm } from "./live-swarm.ts";

/** What is shown: for each drone its backend's data if it has one, and otherwise its live data. */
export class SwarmState {
  /** The active site, and how often that has changed. */
  site = { siteId: FIRST_SITE_ID, siteSwitches: 0 };
  readonly live = new LiveSwarm();
  readonly driven = new DrivenDrones();
  /** Real aircraft under a binding that was not allowed to hide them. */
  shadowedIds: Uint16Array = new Uint16Array();
  #merged: { live: Membership; driven: Membership; membership: Membership; showsLive: boolean } | undefined;

  get cuts(): number {
    return this.live.cuts + this.driven.cuts;
  }

  get membership(): Membership {
    return this.driven.isEmpty ? this.live.drones.membership : this.#merge().membership;
  }

  /** Whether live data is any part of the picture. */
  get showsLive(): boolean {
    return this.driven.isEmpty || this.#merge().showsLive;
  }

  get feeds(): FeedState[] {
    return [...(this.showsLive ? this.live.feeds : []), ...this.driven.feeds()];
  }

  tableOf(id: number): DroneTable {
    return this.driven.owners[id] === 0 ? this.live.drones : this.driven.drones;
  }

  statusOf(id: number): DroneStatus {
    return this.tableOf(id).statuses[id];
  }

  /** Roll, pitch or yaw. NaN if it was not reported. */
  attitudeDeg(id: number, axis: number): number {
    const { attitudesDeg, hasTilt, hasHeading } = this.driven.owners[id] === 0 ? this.live.fleet.aircraft : this.driven;
    return (axis === 2 ? hasHeading : hasTilt)[id] ? attitudesDeg[id * 3 + axis] : Number.NaN;
  }

  /** Whether a real aircraft of this id is now reporting, shown or not. */
  isFlying(id: number): boolean {
    return this.live.fleet.aircraft.has(id) && this.live.drones.statuses[id] !== DroneStatus.LOST;
  }

  /** A change of owner always changes the driven table's membership too. */
  #merge(): { membership: Membership; showsLive: boolean } {
    const [live, driven] = [this.live.drones.membership, this.driven.drones.membership];
    if (this.#merged?.live === live && this.#merged.driven === driven) return this.#merged;
    const withStatus = (status: DroneStatus): Uint16Array => idsWhere((id) => this.statusOf(id) === status);
    const [connecting, connected, lost] = [DroneStatus.CONNECTING, DroneStatus.CONNECTED, DroneStatus.LOST].map(
      withStatus,
    );
    const showsLive = connected.length + lost.length > driven.connected.length + driven.lost.length;
    this.#merged = { live, driven, membership: { connecting, connected, lost }, showsLive };
    return this.#merged;
  }
}
