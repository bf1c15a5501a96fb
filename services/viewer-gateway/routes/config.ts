import { z } from "zod";
import {
  type ConfigChange,
  config,
  configChange,
  networkInterface,
  type ReceiverSettings,
  receiverSettings,
} from "#contract/api/config-schemas.ts";
import { differences, receiverSettingsFromWire, receiverSettingsToWire } from "#contract/api/config-wire.ts";
import { type StageSettings, stageSettings } from "#contract/api/stage-settings.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { IngestService, StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { busDown } from "#runtime/bus/bus-down.ts";
import type { Peers } from "#runtime/service/peers.ts";
import type { App } from "../http/app.ts";

/** Ingest may have to look up names, write to disk and wait for state, one after the other. */
const CHANGE_TIMEOUT_MS = 10_000;

const tags = ["Settings"];
const querystring = z.object({
  ingest: z
    .string({ error: "Give one instance, as /services lists it" })
    .optional()
    .describe("The instance of the ingest that is meant, where there are several"),
});

export function addConfigRoutes(api: App, bus: Bus, peers: Peers): void {
  const readStage = async (): Promise<StageSettings> => {
    const settings = await bus.request(StateService.method.getSettings, {});
    const { heartbeatTimeoutS, smoothing, localOriginCm: origin, localAxes, heightReference, expectedIds } = settings;
    const localOriginCm = origin && { x: origin.x, y: origin.y, z: origin.z };
    return stageSettings.parse({
      heartbeatTimeoutS,
      smoothing,
      localOriginCm,
      localAxes,
      heightReference,
      expectedIds,
    });
  };

  const readReceiver = async (instance: string): Promise<ReceiverSettings> =>
    receiverSettings.parse(
      receiverSettingsFromWire(await bus.request(IngestService.method.getSettings, {}, { instance })),
    );

  /** Both services are asked first, so that one that is down is found before anything has changed. */
  const change = async (instance: string, wanted: ConfigChange): Promise<void> => {
    const [receiver, stage] = await Promise.all([readReceiver(instance), readStage()]);
    const stageChange = differences(stage, wanted);
    const request = {
      // A port that is given again is a person's say to take it from whatever program held it.
      receiver: receiverSettingsToWire({
        ...differences(receiver, wanted),
        udpPort: wanted.udpPort,
        mavlinkPorts: wanted.mavlinkPorts,
      }),
      stage: Object.keys(stageChange).length > 0 ? stageChange : undefined,
    };
    await bus.request(IngestService.method.changeSettings, request, { instance, timeoutMs: CHANGE_TIMEOUT_MS });
  };

  api.get(
    "/config",
    { schema: { tags, summary: "The settings in force", querystring, response: { 200: config } } },
    async ({ query }) => ({
      ...(await readReceiver(await ingestMeant(bus, peers, query.ingest))),
      ...(await readStage()),
    }),
  );

  void api.register(async (scope: App) => {
    // What `curl -d` sends without a header gets the schema's remedy, not a bare 415.
    scope.addContentTypeParser("*", { parseAs: "string" }, (_request, text, done) => done(null, text));
    const summary = "Stores and applies the given settings, all of them or none";
    scope.patch(
      "/config",
      { schema: { tags, summary, querystring, body: configChange, response: { 200: config } } },
      async ({ query, body }) => {
        const instance = await ingestMeant(bus, peers, query.ingest);
        await change(instance, body);
        return { ...(await readReceiver(instance)), ...(await readStage()) };
      },
    );
  });

  const interfaces = z.object({ interfaces: z.array(networkInterface) });
  api.get(
    "/config/interfaces",
    { schema: { tags, summary: "The choices for udpBind", querystring, response: { 200: interfaces } } },
    async ({ query }) => {
      const instance = await ingestMeant(bus, peers, query.ingest);
      const answer = await bus.request(IngestService.method.listInterfaces, {}, { instance });
      return { interfaces: answer.interfaces.map(({ name, address }) => ({ name, address })) };
    },
  );
}

/** A killed ingest is still listed for a moment beside its successor. NATS says at once that nobody listens for it. */
async function thoseAnswering(bus: Bus, instances: string[]): Promise<string[]> {
  const asked = instances.map((instance) => bus.request(IngestService.method.getSettings, {}, { instance }));
  const answers = await Promise.allSettled(asked);
  return instances.filter((_, index) => answers[index].status === "fulfilled");
}

async function ingestMeant(bus: Bus, peers: Peers, named: string | undefined): Promise<string> {
  // No heartbeat is heard then, and ingest would get the blame.
  if (!bus.connected) throw busDown("ingest");
  const listed = peers.list().flatMap(({ name, instance }) => (name === "ingest" ? [instance] : []));
  const instances = named === undefined && listed.length > 1 ? await thoseAnswering(bus, listed) : listed;
  if (instances.length === 0) {
    throw new RequestFailure(503, "The ingest service is not answering. Start it, or read its log.");
  }
  const remedy = `Give ?ingest= one of ${instances.join(", ")}.`;
  if (named === undefined && instances.length > 1) {
    throw new RequestFailure(400, `ingest is missing, and there are ${instances.length}. ${remedy}`);
  }
  if (named !== undefined && !instances.includes(named)) {
    throw new RequestFailure(404, `There is no ingest ${JSON.stringify(named)}. ${remedy}`);
  }
  return named ?? instances[0];
}
