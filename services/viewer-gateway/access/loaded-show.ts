import type { FastifyRequest } from "fastify";
import { permissionMessages } from "#contract/messages/gateway.ts";
import { columnOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import {
  LibraryService,
  PlayState,
  RehearsalService,
  TransportMode,
  TransportService,
  type TransportState,
} from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { endpointOf, isReading } from "../http/endpoint-of.ts";
import type { AccessControl } from "./access-control.ts";
import { type Actor, actorOf } from "./actor.ts";
import { aircraftFor, aircraftOf, checkDroneRange, dronesOf, rehearsalBinding } from "./show-drones.ts";

const { getShow } = LibraryService.method;
const { commandTransport } = TransportService.method;

/** The checks that depend on which show is loaded. The hold and an id range cover its transport, its content and its drones. */
export function guardLoadedShow(api: App, bus: Bus, access: AccessControl): void {
  /** Finding a show's drones opens its file, which is too slow to do for every press of Play. */
  let known: { id: string; revision: number; ids: Uint16Array } | undefined;
  // A sequencer with another folder may have another show under the same revision.
  bus.generations?.onRise(() => {
    known = undefined;
  });

  async function checkShow(actor: Actor, id: string, mode: TransportMode): Promise<void> {
    const { name, revision } = await bus.request(getShow, { id });
    if (known?.id !== id || known.revision !== revision) known = { id, revision, ids: await dronesOf(bus, id) };
    const ids = mode === TransportMode.DRIVE ? known.ids : await aircraftFor(bus, id, known.ids);
    checkDroneRange(actor, ids, name);
  }

  async function checkRehearsal(actor: Actor): Promise<void> {
    const binding = await rehearsalBinding(bus);
    if (!binding) return;
    access.checkHold(actor);
    checkDroneRange(actor, columnOf(Uint16Array, binding.ids));
  }

  /** A rehearsal's recording is part of that rehearsal while it lasts. */
  async function checkRecording(actor: Actor, { params }: FastifyRequest): Promise<void> {
    const { recordingId } = await bus.request(RehearsalService.method.getRehearsal, {});
    if (recordingId === Object(params).id) await checkRehearsal(actor);
  }

  async function checkTransport(actor: Actor, request: FastifyRequest): Promise<void> {
    const { name } = endpointOf(request);
    const isLoad = name === "loadShow";
    const isReplacing = isLoad || name === "startRehearsal";
    const loaded = await bus.request(commandTransport, {});
    if (loaded.mode !== TransportMode.DRIVE) await checkRehearsal(actor);
    if (loaded.showId && (isOnStage(loaded) || !isReplacing)) await checkShow(actor, loaded.showId, loaded.mode);
    const { showId, mode } = Object(request.body);
    if (isLoad && showId && mode !== "compare") await checkShow(actor, showId, TransportMode.DRIVE);
  }

  async function checkEdit(actor: Actor, request: FastifyRequest): Promise<void> {
    const { id } = Object(request.params);
    const loaded = await bus.request(commandTransport, {});
    if (id !== loaded.showId) return checkRecording(actor, request);
    access.checkHold(actor);
    await checkShow(actor, id, loaded.mode);
    const isDriving = loaded.mode === TransportMode.DRIVE;
    const { name } = endpointOf(request);
    const mayAddDrones =
      ["addTrack", "addSection", "addVersion", "restoreVersion"].includes(name) ||
      Object(request.body).firstId !== undefined;
    if (actor.droneIds !== undefined && mayAddDrones && isDriving && isOnStage(loaded)) {
      throw new RequestFailure(409, permissionMessages.editMayLeaveRange({ name: actor.name }), { reason: "range" });
    }
  }

  /** A binding would keep the show from playing, or hide an aircraft that it is compared with. */
  async function checkBinding(actor: Actor, { body }: FastifyRequest): Promise<void> {
    const { showId, mode } = await bus.request(commandTransport, {});
    if (!showId) return;
    const ofShow = new Set(await (mode === TransportMode.DRIVE ? dronesOf : aircraftOf)(bus, showId));
    const wanted: number[] = Object(body).droneIds;
    if (wanted.some((id) => ofShow.has(id))) access.checkHold(actor);
  }

  api.addHook("preHandler", async (request) => {
    if (isReading(request)) return;
    const { barredBy, touches } = endpointOf(request);
    const actor = actorOf(request);
    const { hold } = access.presence;
    const isHeldByOther = hold !== undefined && hold.actorId !== actor.id;
    if (!isHeldByOther && actor.droneIds === undefined) return;
    if (barredBy === "hold") await checkTransport(actor, request);
    else if (touches === "show") await checkEdit(actor, request);
    else if (touches === "rehearsal") await checkRehearsal(actor);
    else if (touches === "recording") await checkRecording(actor, request);
    else if (touches === "drones" && isHeldByOther) await checkBinding(actor, request);
  });
}

/** A show that follows a clock may start by itself at any moment. */
function isOnStage({ state, following }: TransportState): boolean {
  return state !== PlayState.STOPPED || following !== undefined;
}
