// Staging as JSON that is written and read a line at a time, since a show's effects may fill 20 MB and playback must
// not wait for them. It is a list: first all but the effects, and then lists of effects, each item on its own line.

import { buffer } from "node:stream/consumers";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import { z } from "zod";
import { storedPyro } from "#contract/api/pyro-schemas.ts";
import { type ShowStaging, showStaging } from "#contract/api/staging-schemas.ts";
import { PYRO_LIMITS } from "#contract/limits/pyro-limits.ts";
import { shiftStaging } from "#model/staging/staging.ts";
import { yielding } from "./yielding-streams.ts";

const FORMAT = 1;
const EFFECTS_PER_LINE = 500;
const MOST_UNPACKED_BYTES = 2 ** 29;
const heading = z.object({ format: z.literal(FORMAT), idShift: z.int(), value: showStaging });

/** `idShift` is how far the show has been renumbered so far, so that renumbering need not touch the text. */
export function* stagingLines(staging: ShowStaging, idShift: number): Generator<Uint8Array> {
  const { pyro } = staging;
  const value = { ...staging, pyro: pyro && { ...pyro, effects: [] } };
  yield Buffer.from(`[${JSON.stringify({ format: FORMAT, idShift, value })}\n`);
  for (let first = 0; pyro && first < pyro.effects.length; first += EFFECTS_PER_LINE) {
    yield Buffer.from(`,${JSON.stringify(pyro.effects.slice(first, first + EFFECTS_PER_LINE))}\n`);
  }
  yield Buffer.from("]");
}

/** Throws if the text is damaged or from a newer version. */
export async function stagingOfLines(text: Buffer, idShift: number): Promise<ShowStaging> {
  let end = -1;
  const nextItem = (): unknown => {
    const start = end + 1;
    end = text.indexOf("\n", start);
    if (end < 0) throw new Error("The staging is cut short.");
    return JSON.parse(text.toString("utf8", start + 1, end));
  };
  const { value, idShift: storedShift } = heading.parse(nextItem());
  while (value.pyro && text[end + 1] !== "]".charCodeAt(0)) {
    await yieldToEventLoop();
    const count = value.pyro.effects.push(...storedPyro.shape.effects.parse(nextItem()));
    if (count > PYRO_LIMITS.effects) throw new Error("The staging has too many effects.");
  }
  return shiftStaging(value, idShift - storedShift);
}

/** As a recording keeps it, in the copy of its plan. */
export async function packedStaging(staging: ShowStaging): Promise<string | undefined> {
  if (Object.keys(staging).length === 0) return undefined;
  return (await promisify(gzip)(await buffer(yielding(stagingLines(staging, 0))))).toString("base64");
}

export async function unpackedStaging(packed: string): Promise<ShowStaging> {
  const options = { maxOutputLength: MOST_UNPACKED_BYTES };
  return stagingOfLines(await promisify(gunzip)(Buffer.from(packed, "base64"), options), 0);
}
