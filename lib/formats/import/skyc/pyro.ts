// A drone's pyro: its events, which describe their effects, and the ignitions of its light program, which do not.

import { stagingMessages } from "#contract/messages/staging.ts";
import { ImportError } from "#formats/files/import-error.ts";
import type { FileEffect } from "../show-builder/file-effects.ts";
import type { ShowBuilder } from "../show-builder/show-format.ts";
import type { JsonNode } from "./json-node.ts";
import { type Ignition, TICKS_PER_S } from "./lights.ts";

export async function readPyroEvents(settings: JsonNode, builder: ShowBuilder): Promise<FileEffect[]> {
  const leftOut = (error: unknown): [] => {
    if (!(error instanceof ImportError)) throw error;
    builder.warn(stagingMessages.effectsUnreadable());
    return [];
  };
  async function readAll(): Promise<FileEffect[]> {
    const pyro = await settings.at("pyro");
    await pyro.expectFirstVersion();
    const effects: FileEffect[] = [];
    for (const index of (await pyro.at("events")).list().keys()) {
      effects.push(...(await readEvent(pyro, index).then((effect) => [effect], leftOut)));
    }
    return effects;
  }
  return readAll().catch(leftOut);
}

/** Its time is when it shows. The file counts channels from 0, and an event may name a payload that is not there. */
async function readEvent(pyro: JsonNode, index: number): Promise<FileEffect> {
  const [timeS, channel, key] = (await pyro.at("events", index)).list();
  const payload = await pyro.at("payloads", String(key));
  const [name, duration, prefireS, yaw, pitchDeg] = await Promise.all(
    ["name", "duration", "prefireTime", "yaw", "pitch"].map(async (member) => (await payload.at(member)).value),
  );
  return {
    ...{ timeS, prefireS, pitchDeg },
    description: typeof name === "string" ? name.trim() || null : name,
    durationS: duration === 0 ? null : duration,
    yawDeg: typeof yaw === "number" ? yaw % 360 : yaw,
    channel: typeof channel === "number" ? channel + 1 : channel,
  };
}

/** An ignition that belongs to an event is not a second effect. */
export function withIgnitions(events: FileEffect[], ignitions: Ignition[]): FileEffect[] {
  const tickOf = (timeS: number): number => Math.round(timeS * TICKS_PER_S);
  const described = new Set(
    events.flatMap(({ timeS, prefireS }) => [tickOf(Number(timeS)), tickOf(Number(timeS) - Number(prefireS ?? 0))]),
  );
  const others = ignitions.filter(({ ticks }) => ![-1, 0, 1].some((slack) => described.has(ticks + slack)));
  return events.concat(
    others.map(({ ticks, channels }) => ({
      timeS: ticks / TICKS_PER_S,
      channel: Number.isInteger(Math.log2(channels)) ? Math.log2(channels) + 1 : null,
    })),
  );
}
