import zstd from "@foxglove/wasm-zstd";
import { McapWriter } from "@mcap/core";
import { snapshotsPerSecond } from "#contract/limits/recording-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { droneIdsOf } from "../review/read-events.ts";
import { type Excerpt, eventsOf } from "./excerpt.ts";
import { ExportedFrames } from "./exported-frames.ts";
import {
  locationMessage,
  logMessage,
  pointsMessage,
  SCHEMAS,
  telemetryMessage,
  transformMessage,
} from "./foxglove-messages.ts";

/** More drones share topics by the hundred: MCAP has 65,536 channels, and each chunk's index lists all that it uses. */
const MOST_WITH_OWN_TOPICS = 500;
const DRONES_PER_TOPIC = 100;
const CLOUDS_PER_SECOND = 10;
const CHUNK_BYTES = 8 * 2 ** 20;

/** An indexed MCAP for Foxglove's 3D, Map, Log and Plot panels. */
export async function* writeFoxglove(excerpt: Excerpt): AsyncGenerator<Uint8Array> {
  const { ids, fromS, toS, startedAtMs = 0 } = excerpt;
  const [frames, eventsUntil, chosen] = [new ExportedFrames(excerpt), eventsOf(excerpt), new Set(ids)];
  const file = await FoxgloveFile.start(startedAtMs);
  const rateHz = snapshotsPerSecond(ids.length);
  const lastTicks = new Float64Array(MAX_DRONES).fill(Number.NaN);
  let lastCloud = Number.NaN;
  const logUntil = async (timeS: number): Promise<void> => {
    for await (const event of eventsUntil(timeS)) {
      if (!event.droneIds || droneIdsOf(event).some((id) => chosen.has(id)))
        await file.add("/events", "log", event.timeS, logMessage(event));
    }
  };

  await file.add("/tf", "transform", Math.max(0, fromS), transformMessage());
  for await (const { moment, drones, unplacedIds } of frames.read()) {
    const frameS = Math.min(moment.frameS, toS);
    await logUntil(frameS);
    const cloud = tickOf(frameS, CLOUDS_PER_SECOND);
    if (cloud !== lastCloud && moment.frameS <= toS)
      await file.add("/swarm", "points", frameS, pointsMessage(frames, drones));
    lastCloud = cloud;
    for (const drone of drones) {
      const { id, timeS, isNew } = drone;
      if (!isNew || tickOf(timeS, rateHz) === lastTicks[id]) continue;
      lastTicks[id] = tickOf(timeS, rateHz);
      const [topic, place] = [topicOf(id, ids.length), frames.placeOf(drone)];
      const telemetry = telemetryMessage(id, frames.takeReport(id), drone.positionCm);
      await file.add(`${topic}/telemetry`, "telemetry", frameS, telemetry, timeS);
      if (place) await file.add(`${topic}/location`, "location", frameS, locationMessage(id, place), timeS);
    }
    for (const id of unplacedIds) {
      const news = frames.takeNews(id);
      if (news) await file.add(`${topicOf(id, ids.length)}/telemetry`, "telemetry", frameS, telemetryMessage(id, news));
    }
    yield* file.written.splice(0);
  }
  await logUntil(Number.POSITIVE_INFINITY);
  await file.end();
  yield* file.written;
}

function tickOf(timeS: number, rateHz: number): number {
  return Math.floor((Math.round(timeS * 1000) * rateHz) / 1000);
}

function topicOf(id: number, droneCount: number): string {
  if (droneCount <= MOST_WITH_OWN_TOPICS) return `/drones/${id}`;
  const first = id - (id % DRONES_PER_TOPIC);
  return `/drones/${first}_${first + DRONES_PER_TOPIC - 1}`;
}

/** JSON messages by topic. Schemas and channels are registered as they are first used. */
class FoxgloveFile {
  /** The file's further bytes, for the caller to take. */
  readonly written: Uint8Array[] = [];
  readonly #writer: McapWriter;
  readonly #startedAtMs: number;
  readonly #schemaIds = new Map<string, number>();
  readonly #channelIds = new Map<string, number>();

  static async start(startedAtMs: number): Promise<FoxgloveFile> {
    await zstd.isLoaded;
    const file = new FoxgloveFile(startedAtMs);
    await file.#writer.start({ profile: "", library: "Swarmstage export for Foxglove" });
    return file;
  }

  private constructor(startedAtMs: number) {
    let position = 0n;
    const write = async (bytes: Uint8Array): Promise<void> => {
      // A copy, as the writer uses its buffer again.
      this.written.push(new Uint8Array(bytes));
      position += BigInt(bytes.length);
    };
    this.#startedAtMs = startedAtMs;
    this.#writer = new McapWriter({
      writable: { write, position: () => position },
      chunkSize: CHUNK_BYTES,
      compressChunk: (records) => ({ compression: "zstd", compressedData: zstd.compress(records, 1) }),
    });
  }

  /** It is logged at `timeS`, and stamped with `sampledAtS`. */
  async add(
    topic: string,
    kind: keyof typeof SCHEMAS,
    timeS: number,
    fields: object,
    sampledAtS = timeS,
  ): Promise<void> {
    const channelId = this.#channelIds.get(topic) ?? (await this.#register(topic, kind));
    const [logTime, publishTime] = [this.#nsOf(timeS), this.#nsOf(sampledAtS)];
    const timestamp = { sec: Number(publishTime / 1_000_000_000n), nsec: Number(publishTime % 1_000_000_000n) };
    const data = Buffer.from(JSON.stringify({ timestamp, ...fields }));
    await this.#writer.addMessage({ channelId, sequence: 0, logTime, publishTime, data });
  }

  end(): Promise<void> {
    return this.#writer.end();
  }

  async #register(topic: string, kind: keyof typeof SCHEMAS): Promise<number> {
    const schema = {
      name: SCHEMAS[kind].title,
      encoding: "jsonschema",
      data: Buffer.from(JSON.stringify(SCHEMAS[kind])),
    };
    const schemaId = this.#schemaIds.get(kind) ?? (await this.#writer.registerSchema(schema));
    this.#schemaIds.set(kind, schemaId);
    const channelId = await this.#writer.registerChannel({
      topic,
      schemaId,
      messageEncoding: "json",
      metadata: new Map(),
    });
    this.#channelIds.set(topic, channelId);
    return channelId;
  }

  #nsOf(timeS: number): bigint {
    return BigInt(Math.max(0, Math.round(this.#startedAtMs * 1000 + timeS * 1e6))) * 1000n;
  }
}
