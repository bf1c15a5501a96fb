// A Skybrush show's title, cues, limits, location and audio.

import { posix } from "node:path";
import { fittedName } from "#contract/api/fitted-name.ts";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { limitsChange } from "#contract/api/limit-schemas.ts";
import { PRESETS } from "#contract/limits/safety-limits.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { listParams } from "#contract/messages/define-messages.ts";
import { skycMessages } from "#contract/messages/skyc-import.ts";
import type { ShowBuilder, ShowHeader } from "../show-builder/show-format.ts";
import { readCameras } from "./cameras.ts";
import { type JsonNode, MissingEntry } from "./json-node.ts";

type Warn = ShowBuilder["warn"];

const UNITS_PER_DEG = 1e7;
const MM_PER_M = 1000;

/** Each of our limits, and the names that the file may give it under. The first that is there counts. */
const LIMIT_SOURCES = {
  minDistanceM: ["minDistance"],
  minNavAltitudeM: ["minNavAltitude"],
  maxAltitudeM: ["maxAltitude"],
  maxSpeedHorizontalMps: ["maxVelocityXY"],
  maxClimbMps: ["maxVelocityZUp", "maxVelocityZ"],
  maxDescentMps: ["maxVelocityZ"],
};
const ACCELERATIONS = ["maxAccelerationXY", "maxAccelerationZ"];

export async function readHeader(show: JsonNode, builder: ShowBuilder): Promise<ShowHeader> {
  const { warn } = builder;
  const name = fittedName((await show.at("meta", "title")).text(), warn);
  const cues = await readCues(await show.at("settings", "cues", "items"), warn);
  const isIndoor = (await show.at("environment", "type")).value === "indoor";
  const { minAltitudeM: _automatic, ...indoor } = PRESETS.indoor;
  const stated = await readLimits(await show.at("settings", "validation"), builder);
  const limits = { ...(isIndoor && indoor), ...stated };
  const bearingDeg = (await show.at("environment", "location", "orientation")).number();
  const location = readLocation(await show.at("environment", "location", "origin"));
  const audio = await readAudio(await show.at("media", "audio"), warn);

  const cameras = await readCameras(await show.at("environment", "cameras"), warn);
  const offsetS = (await show.at("meta", "timestampOffset")).number();
  if (offsetS) warn(skycMessages.skycIsExcerpt({ startS: offsetS }));

  return {
    name,
    cues,
    limits,
    bearingDeg: bearingDeg === undefined ? undefined : bearingDeg % 360,
    location,
    audio,
    ...(cameras && { staging: { cameras } }),
  };
}

async function readCues(items: JsonNode, warn: Warn): Promise<NonNullable<ShowHeader["cues"]>> {
  const { length } = items.list();
  if (length > SHOW_LIMITS.cues)
    throw items.fault(skycMessages.skycTooManyCues, { count: length, most: SHOW_LIMITS.cues }, 413);
  const cues = [];
  for (let index = 0; index < length; index++) {
    const time = await items.at(index, "time");
    const timeS = time.number();
    if (timeS === undefined) throw time.fault(skycMessages.skycValueMissing);
    const name = fittedName((await items.at(index, "name")).text(), warn) ?? `Cue ${index + 1}`;
    if (timeS >= 0 && timeS <= SHOW_LIMITS.durationS) cues.push({ timeS, name });
    else warn(skycMessages.skycCuesLeftOut({ mostS: SHOW_LIMITS.durationS }));
  }
  return cues.sort((a, b) => a.timeS - b.timeS);
}

async function readLimits(validation: JsonNode, builder: ShowBuilder): Promise<Record<string, number>> {
  const given = async (names: string[]): Promise<number[]> => {
    const values = await Promise.all(names.map(async (name) => (await validation.at(name)).number()));
    return values.filter((value) => value !== undefined);
  };
  const limits: Record<string, number> = {};
  for (const [name, sources] of Object.entries(LIMIT_SOURCES)) {
    const [value] = await given(sources);
    if (value !== undefined) limits[name] = value;
  }
  const accelerations = await given(ACCELERATIONS);
  if (accelerations.length > 0) limits.maxAccelerationMps2 = Math.min(...accelerations);
  if (new Set(accelerations).size > 1) {
    builder.warn(skycMessages.skycLowerAccelerationKept({ limit: limits.maxAccelerationMps2 }));
  }
  const known = [...Object.values(LIMIT_SOURCES).flat(), ...ACCELERATIONS, "maxYawRate", "version"];
  const unapplied = Object.entries(validation.value ?? {})
    .filter(([name, value]) => value !== null && !known.includes(name))
    .map(([name]) => name.slice(0, 40));
  for (const name of Object.keys(limits)) {
    if (limitsChange.safeParse({ [name]: limits[name] }).success) continue;
    unapplied.push(name);
    builder.warn(skycMessages.skycLimitLeftOut({ name, value: limits[name] }));
    delete limits[name];
  }
  if (unapplied.length > 0) builder.omit({ code: "limitsNotApplied", params: listParams("names", unapplied) });
  if ((await validation.at("maxYawRate")).isPresent) builder.warn(skycMessages.skycYawRateLeftOut());
  return limits;
}

function readLocation(origin: JsonNode): ShowHeader["location"] {
  if (!origin.isPresent) return undefined;
  const [latitude, longitude, altitudeM] = origin
    .list()
    .map((value, index) => (typeof value === "number" ? value / (index < 2 ? UNITS_PER_DEG : MM_PER_M) : value));
  const { data } = geoPoint.safeParse({ latitude, longitude, altitudeM: altitudeM ?? 0 });
  if (!data) throw origin.fault(skycMessages.skycBadOrigin);
  return typeof altitudeM === "number" ? data : { latitude: data.latitude, longitude: data.longitude };
}

async function readAudio(audio: JsonNode, warn: Warn): Promise<ShowHeader["audio"]> {
  if (!audio.isPresent) return undefined;
  const data = await audio.at("data").catch((error: unknown) => {
    if (!(error instanceof MissingEntry)) throw error;
  });
  const isEntry = data?.value instanceof Uint8Array;
  const bytes = data && (isEntry || typeof data.value === "string") ? data.bytes() : undefined;
  if (!data || !bytes?.length) {
    warn(skycMessages.skycAudioMissing());
    return undefined;
  }
  const path = (await audio.at("filename")).text() ?? (isEntry ? data.entry : "music.mp3");
  const offsetS = (await audio.at("startTime")).number(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS) ?? 0;
  return { filename: posix.basename(path.replaceAll("\\", "/")), bytes, offsetS };
}
