import { z } from "zod";
import { orderedThresholds } from "#contract/api/health-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { type StageSettings, stageSettingsChange } from "#contract/api/stage-settings-schemas.ts";
import { Mutex } from "#core/time/mutex.ts";
import { StateService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { givenIn } from "#runtime/service/show-control-options.ts";
import { DEFAULT_SETTINGS, type LiveSwarm } from "./swarm/live-swarm.ts";

const FORMAT = 1;
const settingsInOrder = z.object({ health: orderedThresholds });

type Change = z.infer<typeof stageSettingsChange>;

/** Restores state's settings, and answers the requests that read and change them. Only what was changed is stored. */
export async function serveSettings(context: ServiceContext, swarm: LiveSwarm, onChange: () => void): Promise<void> {
  const { bus, data, options } = context;
  const document = await data.open("settings.json", FORMAT, stageSettingsChange);
  const mutex = new Mutex();
  let stored = document.initial ?? {};
  swarm.changeSettings({
    ...changed(DEFAULT_SETTINGS, stored),
    ...givenIn({
      heartbeatTimeoutS: options.heartbeatTimeout,
      flightRecorder: options.flightRecorder && options.flightRecorder === "on",
    }),
  });

  bus.respond(StateService.method.getSettings, () => swarm.settings);
  bus.respond(
    StateService.method.changeSettings,
    ({ $typeName, $unknown, localOriginCm: origin, health: thresholds, ...fields }, deadline) => {
      const localOriginCm = origin && { x: origin.x, y: origin.y, z: origin.z };
      const health = thresholds && givenIn({ ...thresholds, $typeName: undefined, $unknown: undefined });
      const change = parseRequest(stageSettingsChange, givenIn({ ...fields, localOriginCm, health }));
      return mutex.run(async () => {
        if (Object.keys(change).length === 0) return swarm.settings;
        const settings = changed(swarm.settings, change);
        parseRequest(settingsInOrder, settings);
        const toStore = {
          ...stored,
          ...change,
          ...(change.health && { health: { ...stored.health, ...change.health } }),
        };
        await deadline.confirm();
        await document.save(toStore);
        stored = toStore;
        swarm.changeSettings(settings);
        onChange();
        return swarm.settings;
      });
    },
  );
}

function changed(settings: StageSettings, change: Change): StageSettings {
  return { ...settings, ...change, health: { ...settings.health, ...change.health } };
}
