import type { FastifyRequest } from "fastify";
import type { Bus } from "../../../lib/bus/bus.ts";
import { RequestFailure } from "../../../lib/bus/failure.ts";
import { columnOf } from "../../../lib/columns/columns.ts";
import { LibraryService, PlayState, TransportMode, TransportService } from "../../../proto/index.ts";
import { API_BASE, type App } from "../http/app.ts";
import { ON_DISK } from "../routes/shows.ts";
import { type Actor, actorOf } from "./actor.ts";
import { checkDroneRange } from "./drone-range.ts";
import type { Gate } from "./gate.ts";
import { ruleOfRequest } from "./hooks.ts";

const { getShow, getShowDrones } = LibraryService.method;
const { commandTransport } = TransportService.method;

/** The checks that depend on which show is loaded: an id range on the transport, and the ways round it and the hold. */
export function guardLoadedShow(api: App, bus: Bus, gate: Gate): void {
  /** Finding a show's drones opens its file, which is too slow to do for every press of Play. */
  let known: { id: string; revision: number; ids: Uint16Array } | undefined;

  async function checkShow(actor: Actor, id: string): Promise<void> {
    const { name, revision } = await bus.request(getShow, { id });
    if (known?.id !== id || known.revision !== revision) {
      known = { id, revision, ids: columnOf(Uint16Array, (await bus.request(getShowDrones, { id }, ON_DISK)).ids) };
    }
    checkDroneRange(actor, known.ids, ` of "${name}"`);
  }

  /** The show that the transport drives, if any. One that follows a clock may start by itself at any moment. */
  async function drivenShow(): Promise<{ id: string; isOnStage: boolean } | undefined> {
    const { showId: id, mode, state, following } = await bus.request(commandTransport, {});
    if (id === "" || mode !== TransportMode.DRIVE) return undefined;
    return { id, isOnStage: state !== PlayState.STOPPED || following !== undefined };
  }

  async function checkTransport(actor: Actor, { method, body }: FastifyRequest): Promise<void> {
    const isLoad = method === "PUT";
    const driven = await drivenShow();
    if (driven && (driven.isOnStage || !isLoad)) await checkShow(actor, driven.id);
    const { showId, mode } = Object(body);
    if (isLoad && showId && mode !== "compare") await checkShow(actor, showId);
  }

  api.addHook("preHandler", async (request) => {
    const { barredBy } = ruleOfRequest(request);
    if (!barredBy) return;
    const actor = actorOf(request);
    const route = `${request.method} ${request.routeOptions.url?.slice(API_BASE.length)}`;
    const { id } = Object(request.params);

    // Deleting the loaded show unloads it.
    if (route === "DELETE /shows/:id" && gate.presence.hold) {
      if ((await bus.request(commandTransport, {})).showId === id) gate.checkHold(actor);
    }
    if (actor.droneIds === undefined) return;
    if (barredBy === "hold") return checkTransport(actor, request);
    if (!route.startsWith("POST /shows/:id/tracks") && Object(request.body).firstId === undefined) return;
    const driven = await drivenShow();
    if (driven?.isOnStage && driven.id === id) {
      const cause = `This show is on stage, and the edit could take drones besides those of ${actor.name}.`;
      throw new RequestFailure(409, `${cause} Stop it first.`, { reason: "range" });
    }
  });
}
