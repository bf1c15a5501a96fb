// The rig and the desks: which universes it needs, and what their levels make of it.
import { buffer, json } from "node:stream/consumers";
import type { PlayedDmx } from "#contract/api/dmx-take-schemas.ts";
import type { RigState } from "#contract/api/rig-schemas.ts";
import type { DmxLevels } from "#contract/stream/dmx-levels.ts";
import type { Rig } from "#model/lighting/rig.ts";
import { RigEvaluator } from "#model/lighting/rig-evaluator.ts";
import { fixtureState } from "#model/lighting/rig-state.ts";
import { RigUniversesSchema } from "#proto";
import { DmxFeed } from "#runtime/dmx/dmx-feed.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { ignoreRefusal } from "#runtime/storage/data-folder.ts";
import { decodeRig } from "./rig-files.ts";
import type { RigStore } from "./rig-store.ts";

const ASK_TIMEOUT_MS = 10_000;

/** A recording that is played back wins, with its own rig. Then comes a live desk, and then the loaded show's take. */
export function rigStateReader(context: ServiceContext): (siteRig: Rig) => Promise<RigState> {
  const desk = new DmxFeed(context, () => {});
  const evaluators = new WeakMap<Rig, RigEvaluator>();
  let recorded: { id: string; rig: Rig } | undefined;
  const ask = (to: string, query = {}) =>
    askFilePort(context.bus, "sequencer", { to, query, signal: AbortSignal.timeout(ASK_TIMEOUT_MS) });

  function stateOf(rig: Rig, levels: DmxLevels, source: RigState["source"]): RigState {
    const evaluator = evaluators.get(rig) ?? new RigEvaluator(rig);
    evaluators.set(rig, evaluator);
    const state = evaluator.evaluate(levels, null);
    return { source, fixtures: rig.fixtures.map(({ id }, index) => ({ id, ...fixtureState(state, index) })) };
  }

  async function recordedRig(showId: string, id: string): Promise<Rig> {
    if (recorded?.id === id) return recorded.rig;
    recorded = { id, rig: decodeRig(await buffer(await ask("recorded-rig-file", { id: showId, fileId: id }))) };
    return recorded.rig;
  }

  return async (siteRig) => {
    // Without the sequencer, or with a damaged take, a desk still counts.
    const played = (await ask("played-dmx")
      .then(json)
      .catch(() => undefined)) as PlayedDmx | undefined;
    const levels = new Map(played?.universes.map(({ universe, levels }) => [universe, Uint8Array.from(levels)]));
    if (played?.source === "recording") {
      if (!played.rigId) return { source: "recording", fixtures: [] };
      return stateOf(await recordedRig(played.showId, played.rigId), levels, "recording");
    }
    return desk.levels.size > 0
      ? stateOf(siteRig, desk.levels, "desk")
      : stateOf(siteRig, levels, played?.source ?? null);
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
