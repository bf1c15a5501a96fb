import { nowMs } from "#core/time/clock.ts";
import { DronesClearedSchema, KnownDronesSchema, Mode } from "#proto";
import type { FollowService, ServiceContext } from "#runtime/service/service.ts";
import type { DroneList } from "./swarm/awaited-drones.ts";
import type { LiveSwarm } from "./swarm/live-swarm.ts";

export type HeardDrones = { list: DroneList; atMs: number } | undefined;

/** A standby keeps the latest list of drones, so that one that is lost stays lost, and none vanishes unnoticed. */
export const followDrones: FollowService<HeardDrones> = ({ bus }) => {
  let heard: HeardDrones;
  bus.subscribe(KnownDronesSchema, (list) => {
    heard = { list, atMs: nowMs() };
  });
  bus.subscribe(DronesClearedSchema, () => {
    heard = undefined;
  });
  return () => heard;
};

export function tellStandbys({ bus, peers }: ServiceContext, swarm: LiveSwarm): void {
  if (!peers.withStandbys().some(({ name, standby }) => name === "state" && standby)) return;
  bus.publish(KnownDronesSchema, swarm.feeds.has(Mode.DEMO) ? {} : swarm.awaited.list(nowMs()));
}
