import { z } from "zod";
import { commandFromWire } from "#contract/api/access-from-wire.ts";
import { type Command, command, holdRequest } from "#contract/api/access-schemas.ts";
import { type Access, ControlService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { AccessCache } from "../access/access-cache.ts";
import { actorOf, actorToWire } from "../access/actor.ts";
import type { App } from "../http/app.ts";

const { getAccess, commandHold, setLock } = ControlService.method;
const common = { tags: ["Access"], response: { 200: command } };

/** The hold on the transport, and the show lock. */
export function addHoldRoutes(api: App, bus: Bus, access: AccessCache): void {
  /** This gateway obeys a change from the moment that it answers. */
  const obey = (latest: Access): Command => {
    access.take(latest);
    return commandFromWire(latest.command);
  };

  api.get("/hold", { schema: { ...common, summary: "Who holds the transport, and who asks for it" } }, () =>
    bus.request(getAccess, {}).then(obey),
  );

  api.put("/hold", { schema: { ...common, summary: "Take the hold", body: holdRequest.nullish() } }, (request) => {
    const action = { case: "take", value: request.body?.force ?? false } as const;
    return bus.request(commandHold, { actor: actorToWire(actorOf(request)), action }).then(obey);
  });

  api.post("/hold/ask", { schema: { ...common, summary: "Ask the holder for it" } }, (request) =>
    bus.request(commandHold, { actor: actorToWire(actorOf(request)), action: { case: "ask", value: {} } }).then(obey),
  );

  const querystring = z.object({ to: z.string().optional().describe("The actorId of someone who has asked") });
  api.delete(
    "/hold",
    { schema: { ...common, summary: "Give up the hold, hand it over, or stop asking", querystring } },
    (request) => {
      const action = { case: "releaseTo", value: request.query.to ?? "" } as const;
      return bus.request(commandHold, { actor: actorToWire(actorOf(request)), action }).then(obey);
    },
  );

  api.get("/lock", { schema: { ...common, summary: "Who locked the show" } }, () =>
    bus.request(getAccess, {}).then(obey),
  );

  api.put("/lock", { schema: { ...common, summary: "Freeze settings, the anchor and edits" } }, (request) =>
    bus.request(setLock, { actor: actorToWire(actorOf(request)), isLocked: true }).then(obey),
  );

  api.delete("/lock", { schema: { ...common, summary: "Unlock the show" } }, (request) =>
    bus.request(setLock, { actor: actorToWire(actorOf(request)), isLocked: false }).then(obey),
  );
}
