// The rig and the desks: which universes it needs, and what their levels make of it.
import type { FixtureState } from "#contract/api/rig-schemas.ts";
import type { Rig } from "#model/lighting/rig.ts";
import { RigEvaluator } from "#model/lighting/rig-evaluator.ts";
import { fixtureState } from "#model/lighting/rig-state.ts";
import { RigUniversesSchema } from "#proto";
import { DmxFeed } from "#runtime/dmx/dmx-feed.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import type { RigStore } from "./rig-store.ts";

export function rigStateReader(context: ServiceContext): (rig: Rig) => FixtureState[] {
  const dmx = new DmxFeed(context, () => {});
  const evaluators = new WeakMap<Rig, RigEvaluator>();
  return (rig) => {
    const evaluator = evaluators.get(rig) ?? new RigEvaluator(rig);
    evaluators.set(rig, evaluator);
    const state = evaluator.evaluate(dmx.levels, null);
    return rig.fixtures.map(({ id }, index) => ({ id, ...fixtureState(state, index) }));
  };
}

/** Ingest joins their sACN groups, and names them to a desk that polls. Nothing is sent until there has been a rig. */
export function publishRigUniverses({ bus, every, peers }: ServiceContext, rigs: RigStore): void {
  let hasHadRig = false;
  const publish = async (): Promise<void> => {
    const placed = await rigs.read().catch(ignoreRefusal);
    hasHadRig ||= Boolean(placed?.id);
    if (!hasHadRig) return;
    const patched = placed?.rig.fixtures.flatMap(({ addresses }) => addresses.flatMap((one) => one?.universe ?? []));
    bus.publish(RigUniversesSchema, { universes: [...new Set(patched)].sort((a, b) => a - b) });
  };
  rigs.onChange = () => void publish();
  every(HEARTBEAT_MS, rigs.onChange);
  peers.onNewcomer(rigs.onChange);
}
