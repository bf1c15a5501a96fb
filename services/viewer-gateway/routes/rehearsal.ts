import type { FastifyRequest } from "fastify";
import { rehearsal, rehearsalRequest } from "../../../lib/api/simulator-schemas.ts";
import type { Bus } from "../../../lib/bus/bus.ts";
import { BindingService } from "../../../proto/index.ts";
import { actorOf, callers } from "../access/actor.ts";
import type { Commands } from "../access/commands.ts";
import type { Gate } from "../access/gate.ts";
import type { App } from "../http/app.ts";
import { checkRelease } from "./bindings.ts";
import { beginRehearsal, endRehearsal, findRehearsal, NO_REHEARSAL, type Run } from "./rehearsal-steps.ts";

const { getOwnership } = BindingService.method;
const tags = ["Simulator"];
const response = { 200: rehearsal };

export function addRehearsalRoutes(api: App, bus: Bus, gate: Gate, commands: Commands): void {
  const runFor =
    (request: FastifyRequest): Run =>
    (method, path, body) => {
      const caller = callers.get(request);
      if (!caller) throw new TypeError("A rehearsal needs someone who asks for it.");
      return commands.run(caller, method, path, body);
    };

  api.get("/rehearsal", { schema: { tags, summary: "The rehearsal under way", response } }, () => findRehearsal(bus));

  api.post(
    "/rehearsal",
    { schema: { tags, summary: "Fly a show in the simulator", body: rehearsalRequest, response } },
    async (request) => {
      gate.checkHold(actorOf(request));
      return beginRehearsal(bus, runFor(request), actorOf(request), request.body);
    },
  );

  api.delete("/rehearsal", { schema: { tags, summary: "End it", response } }, async (request) => {
    const found = await findRehearsal(bus);
    const standing = (await bus.request(getOwnership, {})).bindings.find(({ id }) => id === found.bindingId);
    if (!standing) return NO_REHEARSAL;
    gate.checkHold(actorOf(request));
    checkRelease(actorOf(request), standing, gate);
    await endRehearsal(runFor(request), found);
    return found;
  });
}
