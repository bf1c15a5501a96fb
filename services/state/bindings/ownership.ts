import type { JsonObject, MessageInitShape } from "@bufbuild/protobuf";
import { z } from "zod";
import { idRangesText } from "#contract/api/field-schemas.ts";
import { toStruct } from "#contract/wire/codec.ts";
import { bytesOf, columnFor, MAX_DRONES } from "#core/drones/columns.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { nowMs } from "#core/time/clock.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import {
  BackendFrameSchema,
  BackendHelloSchema,
  BackendService,
  type BindingSchema,
  BindingService,
  BindingStatus,
  DroneStatus,
  OwnershipSchema,
} from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { apartFromRequest } from "#runtime/storage/changes.ts";
import type { FramePublisher } from "../publishing/frame-publisher.ts";
import type { SwarmState } from "../swarm/swarm-state.ts";
import { type Binding, Bindings } from "./bindings.ts";
import { MotionHistory } from "./motion-history.ts";

const FORMAT = 1;
const storedBinding = z.object({
  id: z.string(),
  backend: z.string(),
  ids: idRangesText,
  overrideAircraft: z.boolean(),
  optionsJson: z.string(),
  maker: z.object({ id: z.string(), name: z.string() }).optional(),
});

const OFFER_TIMEOUT_MS = 1000;
const REVIEW_MS = 250;
const RELEASED_VELOCITY_MS = 500;

/** Puts the bindings on the bus: backends' hellos and frames, requests to bind, the stored list, and the problems. */
export async function serveOwnership(
  context: ServiceContext,
  state: SwarmState,
  publisher: FramePublisher,
): Promise<void> {
  const { bus, data, log, metrics, peers, problems, every } = context;
  const { live, driven } = state;
  const document = await data.open("bindings.json", FORMAT, z.array(storedBinding.extend({ ids: z.string() })));
  const history = new MotionHistory();
  const drivenHistory = new MotionHistory();
  /** The last velocity of drones that a backend has just given back, for one that takes them at once. */
  const released = { cmPerS: new Float32Array(MAX_DRONES * 3), untilMs: new Float64Array(MAX_DRONES) };
  const velocityOf = (id: number, axis: number): number => {
    if (driven.owners[id]) return drivenHistory.velocityCmPerS(driven.drones, id, axis, nowMs());
    if (nowMs() < released.untilMs[id]) return released.cmPerS[id * 3 + axis];
    return history.velocityCmPerS(live.drones, id, axis, nowMs());
  };
  const giveBack = (ids: Uint16Array): void => {
    for (const id of ids) {
      for (let axis = 0; axis < 3; axis++) released.cmPerS[id * 3 + axis] = velocityOf(id, axis);
      released.untilMs[id] = nowMs() + RELEASED_VELOCITY_MS;
    }
    driven.giveBack(ids);
  };
  let storedText = JSON.stringify(document.initial ?? []);

  const bindings: Bindings = new Bindings(
    {
      isAircraft: (id) => state.isFlying(id),
      async offer({ id: bindingId, backend, ids, optionsJson }, isRestored) {
        const positionCm = (id: number, axis: number): number =>
          state.statusOf(id) === DroneStatus.CONNECTED ? state.tableOf(id).positionCm(id, axis) : Number.NaN;
        const offer = {
          ...{ bindingId, options: structOf(optionsJson), isRestored, ids: bytesOf(ids) },
          positionsCm: columnFor(Float32Array, ids, positionCm, 3),
          velocitiesCmPerS: columnFor(Float32Array, ids, velocityOf, 3),
        };
        await bus.request(BackendService.method.accept, offer, { instance: backend, timeoutMs: OFFER_TIMEOUT_MS });
      },
      // A backend that misses this sees that the binding is no longer listed.
      release: ({ id, backend }) =>
        void bus.request(BackendService.method.release, { id }, { instance: backend }).catch(() => {}),
      assign(ids, backend) {
        if (backend) driven.take(ids, backend, live.drones, nowMs());
        else giveBack(ids);
        publisher.drivenChanged();
      },
      async changed() {
        announce();
        review();
        const kept = bindings.list().filter(({ status }) => status !== BindingStatus.REJECTED);
        const stored = kept.map(({ status, error, ids, ...terms }) => ({ ...terms, ids: formatIdRanges(ids) }));
        if (JSON.stringify(stored) === storedText) return;
        storedText = JSON.stringify(stored);
        // A full disk is a problem by itself, and must not keep a show from playing.
        await document.save(stored).catch(() => {
          storedText = "";
        });
      },
    },
    document.initial?.flatMap((binding) => storedBinding.safeParse(binding).data ?? []),
  );

  const ownership = (): MessageInitShape<typeof OwnershipSchema> => ({
    epoch: context.epoch,
    backends: bindings.backends.list().map(({ name, fixedStepS }) => ({ name, fixedStepS })),
    bindings: bindings.list().map(messageOf),
  });
  const announce = (): void => bus.publish(OwnershipSchema, ownership());

  function review(): void {
    const { failure } = bindings;
    const { droneIds = [], bindingStatus = "", reason = "" } = failure?.refusal ?? {};
    const params = { backend: failure?.backend ?? "", bindingStatus, reason };
    problems.report("bindingFailed", failure && { count: Math.max(1, droneIds.length), droneIds, params });

    const isHidden = (id: number): boolean => bindings.of(id)?.overrideAircraft === false && state.isFlying(id);
    state.shadowedIds = driven.isEmpty ? new Uint16Array() : live.fleet.aircraft.ids.filter(isHidden);
    problems.report("aircraftHidden", { count: state.shadowedIds.length, droneIds: state.shadowedIds, params: {} });
  }

  const clocks = new Map<string, RemoteClock>();
  bus.subscribe(BackendHelloSchema, (hello) => {
    if (bindings.backends.get(hello.name)?.epoch !== hello.epoch) clocks.delete(hello.name);
    bindings.hear(hello, nowMs()).catch(warnOfBackend);
  });
  bus.subscribe(BackendFrameSchema, (frame) => {
    const clock = clocks.get(frame.backend) ?? new RemoteClock();
    if (bindings.backends.get(frame.backend)) clocks.set(frame.backend, clock);
    clock.observe(frame.sentAtMs, nowMs());
    const sampledAtMs = frame.sentAtMs > 0 ? Math.min(nowMs(), frame.sentAtMs + clock.offsetMs) : nowMs();
    if (driven.apply(frame, sampledAtMs)) publisher.drivenChanged();
  });

  let lastWarning = "";
  function warnOfBackend(error: unknown): void {
    if (String(error) !== lastWarning) log.warn(String(error));
    lastWarning = String(error);
  }

  const { method } = BindingService;
  /** The sequencer binds its drones again by itself, so its show can be loaded while nothing can be replicated. */
  const changing = async (backend: string | undefined, change: () => Promise<Binding>) =>
    messageOf(await (backend === "sequencer" ? apartFromRequest(change) : data.admit().then(change)));
  bus.respond(method.bind, (request, deadline) => {
    const optionsJson = request.options ? JSON.stringify(request.options) : "";
    return changing(request.backend, () => bindings.bind({ ...request, optionsJson }, deadline));
  });
  bus.respond(method.unbind, ({ id }, deadline) =>
    changing(bindings.list().find((binding) => binding.id === id)?.backend, () => bindings.unbind(id, deadline)),
  );
  bus.respond(method.getOwnership, ownership);
  peers.onNewcomer(announce);
  every(HEARTBEAT_MS, announce);
  every(REVIEW_MS, () => {
    bindings.expire(nowMs());
    history.note(live.drones, live.cuts);
    drivenHistory.note(driven.drones, driven.cuts);
    review();
  });

  metrics.gauge({ name: "bound_drones", help: "Drones that a backend drives." }, () =>
    driven.drivers().reduce((sum, { drones }) => sum + drones, 0),
  );
  metrics.counter(
    { name: "backend_updates_ignored_total", help: "Updates for drones that their backend did not own." },
    () => driven.ignored,
  );
}

function messageOf({ ids, error, optionsJson, ...binding }: Binding): MessageInitShape<typeof BindingSchema> {
  return { ...binding, ids: bytesOf(ids), options: structOf(optionsJson), error: error?.detail, errorNote: error };
}

/** Unset if there are no options, or if no station could decode them. */
function structOf(optionsJson: string): JsonObject | undefined {
  try {
    return toStruct(z.looseObject({}).parse(JSON.parse(optionsJson)));
  } catch {
    return undefined;
  }
}
