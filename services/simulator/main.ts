import { parseRequest } from "#contract/api/parse-request.ts";
import { conditions, conditionsChange, failureOrder } from "#contract/api/simulator-schemas.ts";
import { STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { conditionsCodec, failureCodec, simulatorCodec } from "#contract/wire/codecs.ts";
import { Mutex } from "#core/time/mutex.ts";
import { SimulatorService } from "#proto";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { StartService } from "#runtime/service/service.ts";
import { lockFolder } from "#runtime/storage/folder-lock.ts";
import { Simulation } from "./simulation.ts";

const FORMAT = 1;

export const start: StartService = async (context) => {
  const { bus, data, metrics, problems, every } = context;
  await lockFolder(data.path);
  const stored = await data.open("conditions.json", FORMAT, conditions);
  const simulation = new Simulation(context, stored.initial ?? STILL_AIR);
  const mutex = new Mutex();

  bus.respond(SimulatorService.method.commandSimulator, async ({ action }, deadline) => {
    if (action.case === "conditions") {
      const change = parseRequest(conditionsChange, conditionsCodec.fromWire(action.value));
      await mutex.run(async () => {
        await deadline.confirm();
        const changed = { ...simulation.conditions, ...change };
        await stored.save(changed);
        simulation.conditions = changed;
      });
    } else if (action.case === "failure") {
      simulation.addFailure(parseRequest(failureOrder, failureCodec.fromWire(action.value)));
    } else if (action.case === "deleteFailureId") simulation.deleteFailure(action.value);
    return simulatorCodec.toWire(simulation.describe());
  });

  every(HEARTBEAT_MS, () => simulation.endAbandonedRehearsals());
  every(HEARTBEAT_MS, () => problems.report("simulatorBehind", { count: Number(simulation.isBehind), params: {} }));
  metrics.gauge(
    { name: "simulator_drones", help: "Simulated drones.", label: "status" },
    () => simulation.describe().drones,
  );
  metrics.counter(
    { name: "simulator_skips_total", help: "Frames in which the simulator could not keep up, and skipped time." },
    () => simulation.skips,
  );
  return { stop: () => simulation.stop() };
};
