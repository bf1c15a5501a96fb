// What clients change, each kind with the way to read it back.
import type { Api } from "#client/index.ts";
import { greyPng } from "../scenery.ts";
import type { Value } from "./history.ts";

export interface Change {
  key: string;
  value: Value;
  send(api: Api): Promise<unknown>;
}

export interface Kind {
  /** Between two changes, by what one costs and how many the stage takes. */
  pauseMs: number;
  /** `serial` counts up from 1, and `last` is the latest reading. */
  next(serial: number, last: ReadonlyMap<string, Value>): Change;
  read(api: Api): Promise<Map<string, Value>>;
}

/** Beyond this many tokens or assets, the oldest goes. */
const KEPT = 6;

export async function kindsOfChange(api: Api, onRevoked: (secret: string) => void): Promise<Record<string, Kind>> {
  const { id: showId } = await api.createShow({ name: "Edited", tracks: [] });
  return {
    settings: single(
      "smoothing",
      (serial) => serial / 100_000,
      async (api, smoothing) => api.patchConfig({ smoothing }, await anyIngest(api)),
      async (api) => (await api.getConfig(await anyIngest(api))).smoothing,
    ),
    anchor: single(
      "the anchor's latitude",
      (serial) => 40 + serial / 2 ** 14,
      (api, latitude) => api.setAnchor({ latitude, longitude: 8, altitudeM: 400 }),
      async (api) => (await api.getAnchor()).latitude,
    ),
    limits: single(
      "the highest altitude",
      (serial) => 200 + serial / 16,
      (api, maxAltitudeM) => api.patchLiveLimits({ maxAltitudeM }),
      async (api) => (await api.getLiveLimits()).maxAltitudeM ?? undefined,
    ),
    lock: {
      pauseMs: 400,
      // It bars most other changes, so it is seldom on.
      next(serial, last) {
        const value = !last.get("the lock") && serial % 5 === 0;
        return { key: "the lock", value, send: (api) => (value ? api.lock() : api.unlock()) };
      },
      read: async (api) => new Map([["the lock", (await api.getLock()).lock !== null]]),
    },
    edits: {
      pauseMs: 1000,
      next(serial, last) {
        const name = `track ${serial}`;
        const sections = [{ droneId: serial, curves: { z: [{ timeS: 0, value: serial }] } }];
        const isFull = last.size >= 900;
        if (isFull) return { key: "the show's name", value: name, send: (api) => api.patchShow(showId, { name }) };
        return { key: name, value: true, send: (api) => api.addTrack(showId, { name, sections }) };
      },
      async read(api) {
        const [{ name }, { tracks }] = await Promise.all([api.getShow(showId), api.getTracks(showId)]);
        return new Map<string, Value>([["the show's name", name], ...tracks.map(({ name }) => [name, true] as const)]);
      },
    },
    tokens: tokens(onRevoked),
    assets: assets(),
  };
}

/** The stage's settings come with those of one receiver. */
async function anyIngest(api: Api): Promise<{ ingest: string }> {
  const { services } = await api.getServices();
  return { ingest: `${services.find(({ name }) => name === "ingest")?.instance}` };
}

function single(
  key: string,
  valueAt: (serial: number) => number,
  send: (api: Api, value: number) => Promise<unknown>,
  read: (api: Api) => Promise<Value>,
): Kind {
  return {
    pauseMs: 400,
    next: (serial) => ({ key, value: valueAt(serial), send: (api) => send(api, valueAt(serial)) }),
    read: async (api) => new Map([[key, await read(api)]]),
  };
}

function tokens(onRevoked: (secret: string) => void): Kind {
  const ids = new Map<string, string>();
  const secrets = new Map<string, string>();
  return {
    pauseMs: 400,
    next(serial, last) {
      const made = [...last.keys()].filter((name) => name.startsWith("token "));
      const name = made.length > KEPT ? made[0] : `token ${serial}`;
      const make = async (api: Api) => secrets.set(name, (await api.createToken({ name, role: "admin" })).token);
      const revoke = async (api: Api): Promise<void> => {
        await api.deleteToken(`${ids.get(name)}`);
        // One whose making was never answered has no known secret.
        const secret = secrets.get(name);
        if (secret) onRevoked(secret);
      };
      return last.has(name) ? { key: name, value: undefined, send: revoke } : { key: name, value: true, send: make };
    },
    async read(api) {
      const { tokens } = await api.getTokens();
      for (const { name, id } of tokens) ids.set(name, id);
      return new Map(tokens.map(({ name }) => [name, true]));
    },
  };
}

/** An asset's value is its whole file, as it is downloaded. */
function assets(): Kind {
  const ids = new Map<string, string>();
  return {
    pauseMs: 2000,
    next(serial, last) {
      const [oldest] = last.keys();
      const remove = (api: Api) => api.deleteAsset(`${ids.get(oldest)}`);
      if (last.size > KEPT) return { key: oldest, value: undefined, send: remove };
      const filename = `asset-${serial}.png`;
      const file = greyPng([Array(2).fill(serial & 0xff), Array(2).fill(serial >> 8)]);
      const send = (api: Api) => api.addAsset(file, { kind: "heightMap", filename });
      return { key: filename, value: file.toString("base64"), send };
    },
    async read(api) {
      const files = new Map<string, Value>();
      for (const { id, path, filename } of (await api.getVenue()).assets) {
        const response = await api.getAssetFile({ params: { id, "*": path } });
        ids.set(filename, id);
        files.set(filename, Buffer.from(await response.arrayBuffer()).toString("base64"));
      }
      return files;
    },
  };
}
