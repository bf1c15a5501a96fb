import type { ServiceInfo } from "#contract/api/status-schemas.ts";
import type { Peers } from "#runtime/service/peers.ts";

export function listServices(peers: Peers): ServiceInfo[] {
  return peers.withStandbys().map(({ name, instance, version, url, ready, refused, machine, generation, standby }) => ({
    ...{ name, instance, version, url },
    // To a script that knows no roles, a ready entry means that the service answers.
    ready: standby ? standby.isUpToDate && peers.notReady([name]).length === 0 : ready,
    role: refused ? null : standby ? "standby" : "active",
    machine: machine || null,
    generation: generation?.number ?? null,
    upToDate: standby?.isUpToDate ?? null,
    changesBehind: standby?.changesBehind ?? null,
  }));
}
