// A site's file is a ZIP: `site.json`, `assets/<id>.pack` for each asset that the site uses, and its rig's files in `rig/`.
import { createReadStream } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { limits } from "#contract/api/limit-schemas.ts";
import { name } from "#contract/api/show-schemas.ts";
import type { VenueAsset } from "#contract/api/venue-schemas.ts";
import { rigMessages } from "#contract/messages/rig.ts";
import { siteMessages } from "#contract/messages/sites.ts";
import type { ByteSource } from "#formats/files/byte-source.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import { listZip, startsLikeZip, ZIP_HEAD_BYTES } from "#formats/files/zip-directory.ts";
import { writeZip, type ZipFile } from "#formats/files/zip-writer.ts";
import { checkAltitudeOrder } from "#model/limits/altitude-order.ts";
import { fileIdsOf, rigFileId } from "../rig/rig-files.ts";
import { storedVenue } from "../venue/georeference.ts";
import { isWholePack } from "../venue/pack/asset-pack.ts";
import { checkVenue } from "../venue/venue-rules.ts";

const FORMAT = 1;
const DESCRIPTION = "site.json";
const MOST_DESCRIPTION_BYTES = 64 * 2 ** 20;
/** An id becomes a file's name. */
const ASSET_ID = /^[\da-f]{32}$/;

/** The venue's `assets` are those that it uses. */
const wholeSite = z.object({ name, anchor: geoPoint.nullable(), limits, scenery: storedVenue });
export type WholeSite = z.infer<typeof wholeSite>;

/** Uncompressed, since pictures and tiles are compressed already. */
export function writeSiteFile(
  site: WholeSite,
  pathOf: (assetId: string) => string,
  rigFiles = new Map<string, Uint8Array>(),
): AsyncIterable<Uint8Array> {
  async function* files(): AsyncGenerator<ZipFile> {
    yield { name: DESCRIPTION, content: Buffer.from(JSON.stringify({ format: FORMAT, site })) };
    for (const { id } of site.scenery.venue.assets) yield { name: entryOf(id), content: createReadStream(pathOf(id)) };
    for (const [id, content] of rigFiles) yield { name: `rig/${id}`, content };
  }
  return writeZip(files(), { crc32 });
}

/** Checks the file, and writes each asset's pack and the rig's files into `folder` under its id. */
export async function readSiteFile(filename: string, source: ByteSource, folder: string): Promise<WholeSite> {
  const entries = startsLikeZip(source.readAt(0, ZIP_HEAD_BYTES)) ? await listZip(filename, source) : [];
  // One that was unpacked and zipped again has a folder around it.
  const entryNamed = (path: string): Entry | undefined => entries.find((one) => `/${one.name}`.endsWith(`/${path}`));
  const description = entryNamed(DESCRIPTION);
  if (!description || description.sizeBytes > MOST_DESCRIPTION_BYTES) {
    throw new ImportError(filename, siteMessages.notASiteFile());
  }
  const site = parseSite(filename, await description.read());
  checkAltitudeOrder(site.limits, site.limits);
  checkVenue(site.scenery.venue);
  for (const asset of site.scenery.venue.assets) {
    const entry = ASSET_ID.test(asset.id) ? entryNamed(entryOf(asset.id)) : undefined;
    if (entry && (await unpack(entry, asset, join(folder, asset.id)))) continue;
    throw new ImportError(filename, siteMessages.siteFileLacksAsset({ filename: asset.filename }));
  }
  for (const id of fileIdsOf(site.scenery.venue.rig)) {
    const bytes = await entryNamed(`rig/${id}`)?.read();
    if (!bytes || (await rigFileId(bytes)) !== id) throw new ImportError(filename, rigMessages.siteFileLacksRig());
    await writeFile(join(folder, id), bytes);
  }
  return site;
}

function parseSite(filename: string, bytes: Uint8Array): WholeSite {
  const invalid = (field: string): ImportError => new ImportError(filename, siteMessages.siteFileInvalid({ field }));
  let json: { format?: unknown; site?: unknown };
  try {
    json = Object(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw invalid(DESCRIPTION);
  }
  if (Number(json.format) > FORMAT) throw new ImportError(filename, siteMessages.siteFileNewer());
  if (json.format !== FORMAT) throw new ImportError(filename, siteMessages.notASiteFile());
  const { data, error } = wholeSite.safeParse(json.site);
  if (error) throw invalid(error.issues[0].path.join(".") || DESCRIPTION);
  const { assets } = data.scenery.venue;
  if (new Set(assets.map(({ id }) => id)).size < assets.length) throw invalid("scenery.venue.assets");
  if (!data.anchor && data.limits.fences.some(({ pointsCm }) => pointsCm.length === 0)) throw invalid("anchor");
  return data;
}

/** Reading an entry to its end verifies its checksum. Returns whether it is the asset's whole pack. */
async function unpack(entry: Entry, asset: VenueAsset, path: string): Promise<boolean> {
  const pack = await open(path, "w");
  try {
    for await (const chunk of entry.stream()) await pack.writeFile(chunk);
    await pack.sync();
  } finally {
    await pack.close();
  }
  return isWholePack(path, asset.path);
}

function entryOf(assetId: string): string {
  return `assets/${assetId}.pack`;
}
