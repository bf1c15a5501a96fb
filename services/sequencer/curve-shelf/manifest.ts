// A show's `show.json`. Replacing it is what makes an edit count.
import { create } from "@bufbuild/protobuf";
import { z } from "zod";
import type { CurveShow } from "../../../lib/curves/section-pack.ts";
import { showFacts } from "../../../lib/curves/show-facts.ts";
import { ShowKind, type ShowSummary, ShowSummarySchema } from "../../../proto/index.ts";

export const MANIFEST_FILE = "show.json";
const FORMAT = 1;

// Loose, so that an edit keeps what a later version has added without raising the format.
const manifest = z.looseObject({
  name: z.string(),
  cues: z.array(z.object({ timeS: z.number(), name: z.string() })),
  droneCount: z.uint32(),
  durationS: z.number(),
  warnings: z.array(z.string()),
  revision: z.uint32(),
  createdAtMs: z.number(),
  log: z.object({ generation: z.int().positive(), bytes: z.int().positive(), changes: z.int().positive() }),
});
export type Manifest = z.infer<typeof manifest>;

/** The part of a manifest that follows from the show itself. */
export type Description = Pick<Manifest, "name" | "cues" | "droneCount" | "durationS">;

export function describe(show: CurveShow): Description {
  const { droneCount, durationS } = showFacts(show);
  return { name: show.name, cues: plainCues(show.cues), droneCount, durationS };
}

export function plainCues(cues: CurveShow["cues"]): CurveShow["cues"] {
  return cues.map(({ timeS, name }) => ({ timeS, name })).sort((a, b) => a.timeS - b.timeS);
}

export function logFileOf(generation: number): string {
  return `keys-${generation}.log`;
}

export function isLogFile(name: string): boolean {
  return /^keys-\d+\.log$/.test(name);
}

export function manifestText(value: Manifest): string {
  return `${JSON.stringify({ format: FORMAT, value }, null, 2)}\n`;
}

/** Throws if it is damaged or from a newer version. */
export function parseManifest(text: string): Manifest {
  return z.object({ format: z.literal(FORMAT), value: manifest }).parse(JSON.parse(text.replace(/^\uFEFF/, ""))).value;
}

export function summaryOf(id: string, stored: Manifest): ShowSummary {
  const { name, cues, droneCount, durationS, warnings, revision, createdAtMs, log } = stored;
  return create(ShowSummarySchema, {
    ...{ id, kind: ShowKind.CURVES, name, cues, droneCount, durationS },
    ...{ warnings, revision, createdAtMs, sizeBytes: log.bytes },
  });
}
