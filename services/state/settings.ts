import { z } from "zod";
import { type SharedSettings, sharedSettings } from "#contract/api/config-schemas.ts";
import { orderedThresholds } from "#contract/api/health-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { type StageSettings, stageSettingsChange } from "#contract/api/stage-settings-schemas.ts";
import { receiverSettingsToWire, sharedSettingsFromWire } from "#contract/wire/receiver-settings.ts";
import { Mutex } from "#core/time/mutex.ts";
import { SharedSettingsSchema, SharedSettingsService, StateService, type StageSettings as WireSettings } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { givenIn } from "#runtime/service/show-control-options.ts";
import type { StandbyTracker } from "./status/track-standbys.ts";
import { DEFAULT_SETTINGS, type LiveSwarm } from "./swarm/live-swarm.ts";

const FORMAT = 1;
const REPEAT_MS = 1000;
const storedSettings = stageSettingsChange.extend({ receiver: sharedSettings.optional() });
const settingsInOrder = z.object({ health: orderedThresholds });

type Change = z.infer<typeof stageSettingsChange>;

/** Restores state's settings, and answers the requests that read and change them. Only what was changed is stored. */
export async function serveSettings(
  context: ServiceContext,
  swarm: LiveSwarm,
  standbys: StandbyTracker,
  onChange: () => void,
): Promise<void> {
  const { bus, data, options, peers, every } = context;
  const document = await data.open("settings.json", FORMAT, storedSettings);
  const mutex = new Mutex();
  let { receiver: shared, ...stored } = document.initial ?? {};
  swarm.changeSettings({
    ...changed(DEFAULT_SETTINGS, stored),
    ...givenIn({
      heartbeatTimeoutS: options.heartbeatTimeout,
      flightRecorder: options.flightRecorder && options.flightRecorder === "on",
    }),
  });

  /** Without standbys, several ingests may serve different networks, and each keeps its own. */
  const isSharing = (): boolean => data.isReplicated && standbys.hasHadAny();
  const publishShared = (): void => {
    if (isSharing()) bus.publish(SharedSettingsSchema, { receiver: receiverSettingsToWire(shared ?? {}) });
  };

  const store = (change: Change, deadline: Deadline, toShare?: () => SharedSettings): Promise<StageSettings> =>
    mutex.run(async () => {
      if (Object.keys(change).length === 0 && !toShare) return swarm.settings;
      const settings = changed(swarm.settings, change);
      parseRequest(settingsInOrder, settings);
      const toStore = {
        ...stored,
        ...change,
        ...(change.health && { health: { ...stored.health, ...change.health } }),
      };
      const receiver = toShare?.() ?? shared;
      await deadline.confirm();
      await document.save({ ...toStore, receiver });
      [stored, shared] = [toStore, receiver];
      swarm.changeSettings(settings);
      onChange();
      publishShared();
      return swarm.settings;
    });

  bus.respond(StateService.method.getSettings, () => swarm.settings);
  bus.respond(StateService.method.changeSettings, (stage, deadline) => store(changeOf(stage), deadline));
  bus.respond(SharedSettingsService.method.shareSettings, async ({ stage, receiver }, deadline) => {
    const given = receiver && isSharing() ? sharedSettingsFromWire(receiver) : undefined;
    await store(stage ? changeOf(stage) : {}, deadline, given && (() => ({ ...shared, ...given })));
    return {};
  });
  bus.respond(SharedSettingsService.method.offerSettings, async (receiver, deadline) => {
    if (isSharing()) await store({}, deadline, () => ({ ...sharedSettingsFromWire(receiver), ...shared }));
    return {};
  });
  peers.onNewcomer(publishShared);
  if (data.isReplicated) every(REPEAT_MS, publishShared);
}

function changeOf({ $typeName, $unknown, localOriginCm: origin, health: thresholds, ...fields }: WireSettings): Change {
  const localOriginCm = origin && { x: origin.x, y: origin.y, z: origin.z };
  const health = thresholds && givenIn({ ...thresholds, $typeName: undefined, $unknown: undefined });
  return parseRequest(stageSettingsChange, givenIn({ ...fields, localOriginCm, health }));
}

function changed(settings: StageSettings, change: Change): StageSettings {
  return { ...settings, ...change, health: { ...settings.health, ...change.health } };
}
