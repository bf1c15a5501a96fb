import { nowMs } from "#core/time/clock.ts";
import { SkybrushIdsSchema } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { IdStore } from "./id-store.ts";
import type { Skybrush } from "./skybrush.ts";

/** Of two ingests that started within this time, the first by name counts as the earlier. */
const TOGETHER_MS = 2000;

/** A drone's id may depend on the order in which a fleet was met, so ingests that read one server agree on them. */
export function shareIds({ bus, peers, every, instance }: ServiceContext, store: IdStore, skybrush: Skybrush): void {
  const startedAtMs = nowMs();
  every(HEARTBEAT_MS, () => {
    const isAlone = !peers.list().some((peer) => peer.name === "ingest" && peer.instance !== instance);
    if (isAlone || store.servers.length === 0) return;
    const servers = store.servers.map((one) => ({ ...one, names: [...one.ids.keys()], ids: [...one.ids.values()] }));
    bus.publish(SkybrushIdsSchema, { instance, runningMs: nowMs() - startedAtMs, servers });
  });
  bus.subscribe(SkybrushIdsSchema, (other) => {
    if (other.instance === instance) return;
    const servers = other.servers.map(({ address, idOffset, names, ids }) => ({
      ...{ address, idOffset },
      ids: new Map(names.map((name, row) => [name, ids[row]])),
    }));
    const longerMs = other.runningMs - (nowMs() - startedAtMs);
    skybrush.adopt(servers, Math.abs(longerMs) < TOGETHER_MS ? other.instance < instance : longerMs > 0);
  });
}
