import type { MessageInitShape } from "@bufbuild/protobuf";
import { z } from "zod";
import { conditionsChange, failureOrder, type Simulator, simulator } from "#contract/api/simulator-schemas.ts";
import { conditionsCodec, failureCodec, simulatorCodec } from "#contract/wire/codecs.ts";
import { type SimulatorCommandSchema, SimulatorService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { actorOf } from "../access/actor.ts";
import { checkDroneRange } from "../access/drone-range.ts";
import type { App } from "../http/app.ts";

const tags = ["Simulator"];
const response = { 200: simulator };

export function addSimulatorRoutes(api: App, bus: Bus): void {
  const command = async (action?: MessageInitShape<typeof SimulatorCommandSchema>["action"]): Promise<Simulator> =>
    simulatorCodec.fromWire(await bus.request(SimulatorService.method.commandSimulator, { action }));

  api.get("/simulator", { schema: { tags, summary: "Its conditions, drones and failures", response } }, () =>
    command(),
  );

  api.patch(
    "/simulator",
    { schema: { tags, summary: "Change the airframe or the weather", body: conditionsChange, response } },
    ({ body }) => command({ case: "conditions", value: conditionsCodec.toWire(body) }),
  );

  api.post(
    "/simulator/failures",
    { schema: { tags, summary: "Make drones fail, now or at a show time", body: failureOrder, response } },
    async (request) => {
      checkDroneRange(actorOf(request), request.body.droneIds);
      return command({ case: "failure", value: failureCodec.toWire(request.body) });
    },
  );

  api.delete(
    "/simulator/failures/:id",
    { schema: { tags, summary: "Take a failure off the list", params: z.object({ id: z.string() }), response } },
    async (request) => {
      const listed = (await command()).failures.find(({ id }) => id === request.params.id);
      checkDroneRange(actorOf(request), listed?.droneIds ?? []);
      return command({ case: "deleteFailureId", value: request.params.id });
    },
  );
}
