import { buffer } from "node:stream/consumers";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { reportOf } from "#engines/safety/report/report.ts";
import { writePlan } from "#formats/fences/write-plan.ts";
import { writeZip, type ZipFile } from "#formats/files/zip-writer.ts";
import { zlibCodec } from "#formats/files/zlib-codec.ts";
import { degreesOf } from "../earth-polygons.ts";
import type { Drawing, Pack } from "./contents.ts";
import { permitDocument } from "./document.ts";
import { volumesKml } from "./kml.ts";
import { takeOffCsv, takeOffSheet } from "./take-off-sheet.ts";

export function volumesKmz(drawing: Drawing): Promise<Uint8Array> {
  return zipOf({ "doc.kml": volumesKml(drawing) });
}

/** Every paper of a permit, as one ZIP. */
export async function permitPack(pack: Pack): Promise<Uint8Array> {
  const { volumes, fences, result, language, dropZone, showWarnings, createdAt } = pack;
  const stage = new StageProjection(pack.anchor);
  const planOf = (list: Fence[]): string => {
    const onEarth = list.map(({ kind, pointsCm, pointsGeo }) => ({
      kind,
      pointsGeo: pointsGeo ?? pointsCm.map((corner) => degreesOf(corner, stage)),
    }));
    return writePlan(onEarth, volumes.place);
  };
  return zipOf({
    "permit.html": permitDocument(pack),
    "volumes.kmz": await volumesKmz(pack),
    "geofence.plan": planOf([volumes.fence]),
    ...(fences.length > 0 && { "fences.plan": planOf(fences) }),
    "take-off-sheet.html": takeOffSheet(pack),
    "take-off-sheet.csv": takeOffCsv(pack),
    "safety-report.html": reportOf(result, { language, dropZone, showWarnings, createdAt, place: volumes.place }),
  });
}

function zipOf(contents: Record<string, string | Uint8Array>): Promise<Uint8Array> {
  async function* files(): AsyncGenerator<ZipFile> {
    for (const [name, content] of Object.entries(contents)) {
      yield { name, content: typeof content === "string" ? new TextEncoder().encode(content) : content };
    }
  }
  return buffer(writeZip(files(), zlibCodec));
}
