import { type ConfigChange, type ReceiverSettings, receiverSettings } from "#contract/api/config-schemas.ts";
import { healthThresholds } from "#contract/api/health-schemas.ts";
import {
  type ShowControl,
  type ShowControlChange,
  showControl,
  type TimecodeFeedState,
} from "#contract/api/show-control-schemas.ts";
import { type StageSettings, stageSettings } from "#contract/api/stage-settings-schemas.ts";
import type { settingsEndpoints } from "#contract/endpoints/settings.ts";
import { gatewayMessages } from "#contract/messages/gateway.ts";
import { stationLabelOf } from "#contract/stream/station-label.ts";
import { portSettingsCodec, showControlChangeCodec, timecodeStatusCodec } from "#contract/wire/codecs.ts";
import { differences, receiverSettingsFromWire, receiverSettingsToWire } from "#contract/wire/receiver-settings.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { IngestService, ShowControlService, type ShowControlState, StateService } from "#proto";
import { type Bus, busDown } from "#runtime/bus/bus.ts";
import type { Peers } from "#runtime/service/peers.ts";
import type { OscPort } from "../osc/osc-port.ts";
import type { Call, Handlers } from "./handler.ts";

/** Ingest may have to look up names, write to disk and wait for state, one after the other. */
const CHANGE_TIMEOUT_MS = 10_000;
const { startTimecodeFeed, feedTimecode, stopTimecodeFeed } = ShowControlService.method;

export function settingsHandlers(bus: Bus, peers: Peers, oscPort: OscPort): Handlers<typeof settingsEndpoints> {
  const readStage = async (): Promise<StageSettings> => {
    const settings = await bus.request(StateService.method.getSettings, {});
    const { x, y, z } = settings.localOriginCm ?? {};
    const health = healthThresholds.strip().parse(settings.health);
    return stageSettings.strip().parse({ ...settings, localOriginCm: { x, y, z }, health });
  };

  const readReceiver = async (instance: string): Promise<ReceiverSettings> =>
    receiverSettings.parse(
      receiverSettingsFromWire(await bus.request(IngestService.method.getSettings, {}, { instance })),
    );

  /** Both services are asked first, so that one that is down is found before anything has changed. */
  const change = async (instance: string, { health = {}, ...wanted }: ConfigChange): Promise<void> => {
    const [receiver, stage] = await Promise.all([readReceiver(instance), readStage()]);
    const thresholds = differences(stage.health, health);
    const stageChange = {
      ...differences(stage, wanted),
      ...(Object.keys(thresholds).length > 0 && { health: thresholds }),
    };
    const request = {
      // An unchanged port is sent too: giving it again asks ingest to take it back from another program.
      receiver: receiverSettingsToWire({
        ...differences(receiver, wanted),
        udpPort: wanted.udpPort,
        mavlinkPorts: wanted.mavlinkPorts,
      }),
      stage: Object.keys(stageChange).length > 0 ? stageChange : undefined,
    };
    await bus.request(IngestService.method.changeSettings, request, { instance, timeoutMs: CHANGE_TIMEOUT_MS });
  };

  const changeShowControl = (change: ShowControlChange): Promise<ShowControlState> =>
    bus.request(ShowControlService.method.changeShowControl, showControlChangeCodec.toWire(change));
  const describe = async ({ timecode, timecodeStatus, osc }: ShowControlState): Promise<ShowControl> => ({
    timecode: showControl.shape.timecode.parse({
      ...portSettingsCodec.fromWire(timecode),
      status: timecodeStatusCodec.fromWire(timecodeStatus),
    }),
    osc: await oscPort.describe(osc),
  });

  return {
    getConfig: async ({ query }) => ({
      ...(await readReceiver(await resolveIngest(bus, peers, query.ingest))),
      ...(await readStage()),
    }),
    async patchConfig({ query, body }) {
      const instance = await resolveIngest(bus, peers, query.ingest);
      await change(instance, body);
      return { ...(await readReceiver(instance)), ...(await readStage()) };
    },
    async getInterfaces({ query }) {
      const instance = await resolveIngest(bus, peers, query.ingest);
      const answer = await bus.request(IngestService.method.listInterfaces, {}, { instance });
      return { interfaces: answer.interfaces.map(({ name, address }) => ({ name, address })) };
    },
    getSettingFlags({ query: { ingest } }) {
      const flags = peers
        .list()
        .filter(({ name, instance, refused }) => !refused && (name !== "ingest" || (ingest ?? instance) === instance))
        .flatMap(({ settingFlags }) => settingFlags);
      return { flags: flags.map(({ setting, flag, value }) => ({ setting, flag, value })) };
    },
    getShowControl: async () => describe(await changeShowControl({})),
    async patchShowControl({ body }) {
      // Read first: the gateway must know what was stored before, to tell which of its flags this change replaces.
      await describe(await changeShowControl({}));
      return describe(await oscPort.change(body.osc, () => changeShowControl(body)));
    },
    startTimecodeFeed: async (call) =>
      feedStateOf(await bus.request(startTimecodeFeed, { ...feedOf(call), ...call.body })),
    feedTimecode: async (call) => feedStateOf(await bus.request(feedTimecode, { ...feedOf(call), ...call.body })),
    stopTimecodeFeed: async (call) => feedStateOf(await bus.request(stopTimecodeFeed, feedOf(call))),
  };
}

/** The actor is part of the id, so that nobody can speak for another's station. */
function feedOf({ actor, request }: Call): { id: string; sender: string } {
  const station = stationLabelOf(request.raw);
  return { id: `${actor.id} ${station?.id ?? ""}`, sender: station?.name || actor.name };
}

function feedStateOf({ clockMs, isInUse }: TimecodeFeedState): TimecodeFeedState {
  return { clockMs, isInUse };
}

/** A killed ingest is still listed for a moment beside its successor. NATS says at once that nobody listens for it. */
async function thoseAnswering(bus: Bus, instances: string[]): Promise<string[]> {
  const asked = instances.map((instance) => bus.request(IngestService.method.getSettings, {}, { instance }));
  const answers = await Promise.allSettled(asked);
  return instances.filter((_, index) => answers[index].status === "fulfilled");
}

async function resolveIngest(bus: Bus, peers: Peers, named: string | undefined): Promise<string> {
  // Without the bus no heartbeat arrives, and ingest would be reported as down.
  if (!bus.connected) throw busDown("ingest");
  const listed = peers.list().flatMap(({ name, instance }) => (name === "ingest" ? [instance] : []));
  const instances = named === undefined && listed.length > 1 ? await thoseAnswering(bus, listed) : listed;
  if (instances.length === 0) throw new RequestFailure(503, gatewayMessages.noIngestAnswers());
  const field = "ingest";
  if (named === undefined && instances.length > 1) {
    throw new RequestFailure(400, gatewayMessages.ingestNotNamed({ count: instances.length, instances }), { field });
  }
  if (named !== undefined && !instances.includes(named)) {
    throw new RequestFailure(404, gatewayMessages.noSuchIngest({ name: JSON.stringify(named), instances }), { field });
  }
  return named ?? instances[0];
}
