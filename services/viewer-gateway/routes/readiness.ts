import type { MessageInitShape } from "@bufbuild/protobuf";
import type { readinessEndpoints } from "#contract/endpoints/readiness.ts";
import { readinessCodec } from "#contract/wire/codecs.ts";
import { type CrewCommandSchema, ReadinessService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { Call, Handlers } from "./handler.ts";

/** Control may first have to wait in vain for state or the sequencer. */
const PATIENCE = { timeoutMs: 5000 };
/** However many stations poll, the fleet is surveyed no more often than this. */
const POLL_MAX_AGE_MS = 500;
const { getReadiness, commandReadiness } = ReadinessService.method;

export function readinessHandlers(bus: Bus): Handlers<typeof readinessEndpoints> {
  const command = async ({ actor }: Call, action: MessageInitShape<typeof CrewCommandSchema>["action"]) =>
    readinessCodec.fromWire(await bus.request(commandReadiness, { name: actor.name, action }, PATIENCE));

  return {
    getReadiness: async () => readinessCodec.fromWire((await bus.request(getReadiness, {}, PATIENCE)).readiness),
    async pollReadiness({ query: { since } }) {
      const { readiness } = await bus.request(getReadiness, { knownTag: since, maxAgeMs: POLL_MAX_AGE_MS }, PATIENCE);
      return { readiness: readiness ? readinessCodec.fromWire(readiness) : null };
    },
    patchSlotTolerances: (call) => command(call, { case: "tolerances", value: call.body }),
    addChecklistItem: (call) => command(call, { case: "addItem", value: call.body.text }),
    patchChecklistItem: (call) => command(call, { case: "changeItem", value: { ...call.params, ...call.body } }),
    deleteChecklistItem: (call) => command(call, { case: "removeItem", value: call.params.id }),
    tickChecklistItem: (call) => command(call, { case: "tick", value: call.params.id }),
    untickChecklistItem: (call) => command(call, { case: "untick", value: call.params.id }),
    overrideReason: (call) => command(call, { case: "override", value: call.body }),
    withdrawOverride: (call) => command(call, { case: "withdrawOverride", value: call.params.id }),
    signOff: (call) => command(call, { case: "signOff", value: call.body }),
    withdrawSignOff: (call) => command(call, { case: "withdrawSignOff", value: {} }),
    resetReadiness: (call) => command(call, { case: "reset", value: {} }),
  };
}
