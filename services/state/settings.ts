import { parseRequest } from "#contract/api/parse-request.ts";
import { stageSettings } from "#contract/api/stage-settings-schemas.ts";
import { Mutex } from "#core/time/mutex.ts";
import { StateService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { givenIn } from "#runtime/service/show-control-options.ts";
import { DEFAULT_SETTINGS, type LiveSwarm } from "./swarm/live-swarm.ts";

const FORMAT = 1;
const someSettings = stageSettings.partial();

/** Restores state's settings, and answers the requests that read and change them. Only what was changed is stored. */
export async function serveSettings(context: ServiceContext, swarm: LiveSwarm, onChange: () => void): Promise<void> {
  const { bus, data, options } = context;
  const document = await data.open("settings.json", FORMAT, someSettings);
  const mutex = new Mutex();
  let stored = document.initial ?? {};
  swarm.changeSettings({ ...DEFAULT_SETTINGS, ...stored, ...givenIn({ heartbeatTimeoutS: options.heartbeatTimeout }) });

  bus.respond(StateService.method.getSettings, () => swarm.settings);
  bus.respond(
    StateService.method.changeSettings,
    ({ $typeName, $unknown, localOriginCm: origin, ...fields }, deadline) => {
      const localOriginCm = origin && { x: origin.x, y: origin.y, z: origin.z };
      const change = parseRequest(someSettings, givenIn({ ...fields, localOriginCm }));
      return mutex.run(async () => {
        if (Object.keys(change).length === 0) return swarm.settings;
        await deadline.confirm();
        await document.save({ ...stored, ...change });
        stored = { ...stored, ...change };
        swarm.changeSettings({ ...swarm.settings, ...change });
        onChange();
        return swarm.settings;
      });
    },
  );
}
