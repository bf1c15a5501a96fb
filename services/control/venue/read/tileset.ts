import { gunzipSync } from "node:zlib";
import { z } from "zod";
import { IMPORT_LIMITS } from "#contract/limits/import-limits.ts";
import { assetMessages } from "#contract/messages/assets.ts";
import { codeOf } from "#core/errors/caught.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { ImportError } from "#formats/files/import-error.ts";
import type { AssetFile } from "../pack/asset-pack.ts";
import { PathIndex, resolveUri } from "../pack/asset-paths.ts";
import { parseJson } from "./parse-json.ts";
import { type ReadAsset, someNames, type Upload } from "./upload.ts";

/** Before version 1.0, `uri` was `url`. */
const content = z.object({ uri: z.string().optional(), url: z.string().optional() });
const tile = z.object({
  boundingVolume: z.object({}),
  content: content.optional(),
  contents: z.array(content).default([]),
  children: z.array(z.unknown()).default([]),
});
const tilesetFile = z.object({ asset: z.object({}), root: tile });

/** Each begins with its name, a version and its length. */
const BINARY_TILES = ["glTF", "b3dm", "i3dm", "pnts", "cmpt"];

interface Survey {
  missing: string[];
  tiles: Set<Entry>;
  /** Implicit tiling names its tiles by a template, so those are not listed. */
  isImplicit: boolean;
}

/** Takes a ZIP or a .3tz, which is a ZIP too. */
export async function readTileset(upload: Upload): Promise<ReadAsset> {
  const entries = await upload.entries();
  if (entries[0] === upload.file) throw upload.refusal(assetMessages.tilesetNotZip());
  const main = await mainOf(entries, upload);
  const { missing, tiles, isImplicit } = await survey(main, entries, upload);
  const names = someNames(missing);
  if (tiles.size === 0 && !isImplicit) {
    const { tilesetLacksAllTiles, tilesetHasNoTiles } = assetMessages;
    throw upload.refusal(missing.length > 0 ? tilesetLacksAllTiles({ names }) : tilesetHasNoTiles());
  }
  if (!isImplicit && !(await hasWholeTile(tiles, upload))) throw upload.refusal(assetMessages.tilesUnreadable());
  const warnings = missing.length > 0 ? [assetMessages.tilesetLacksSomeTiles({ names })] : [];
  return { path: main.name, files: filesOf(entries, upload), warnings };
}

/** The topmost tileset.json, or else the topmost tileset of another name. */
async function mainOf(entries: Entry[], upload: Upload): Promise<Entry> {
  const depthOf = ({ name }: Entry): number => name.split("/").length;
  const isUsual = ({ name }: Entry): boolean => /(^|\/)tileset\.json$/i.test(name);
  const candidates = entries.filter(({ name }) => /\.json$/i.test(name));
  candidates.sort((a, b) => depthOf(a) - depthOf(b) || Number(isUsual(b)) - Number(isUsual(a)));
  for (const entry of candidates) if (isUsual(entry) || (await rootOf(entry, upload))) return entry;
  throw upload.refusal(assetMessages.tilesetHasNoRoot());
}

async function rootOf(entry: Entry, upload: Upload): Promise<z.infer<typeof tile> | undefined> {
  const bytes = await plainBytes(entry, upload);
  try {
    return tilesetFile.parse(parseJson(bytes)).root;
  } catch (error) {
    if (error instanceof RequestFailure) throw error;
    return undefined;
  }
}

/** Follows every tile, also into the tilesets that it names. */
async function survey(main: Entry, entries: Entry[], upload: Upload): Promise<Survey> {
  const byPath = new PathIndex(entries.map((entry) => [entry.name, entry]));
  const tilesets = new Set([main]);
  const found: Survey = { missing: [], tiles: new Set(), isImplicit: false };
  for (const entry of tilesets) {
    const where = { entry: entry.name };
    const waiting: unknown[] = [await rootOf(entry, upload)];
    for (const next of waiting) {
      const { data } = tile.safeParse(next);
      if (!data) throw new ImportError(where, assetMessages.notATileset());
      for (const child of data.children) waiting.push(child);
      for (const named of [data.content, ...data.contents]) {
        const uri = named?.uri ?? named?.url;
        if (!uri) continue;
        const path = resolveUri(entry.name, uri);
        if (path === undefined) throw new ImportError(where, assetMessages.tileOutsideZip({ uri: uri.slice(0, 200) }));
        const file = byPath.get(path);
        if (file && /\.json$/i.test(path)) tilesets.add(file);
        else if (file) found.tiles.add(file);
        else if (path.includes("{level}")) found.isImplicit = true;
        else found.missing.push(path);
      }
    }
  }
  return found;
}

/** Stations report single damaged tiles as they meet them. */
async function hasWholeTile(tiles: Iterable<Entry>, upload: Upload): Promise<boolean> {
  for (const entry of tiles) {
    const { buffer, byteOffset, length } = await plainBytes(entry, upload);
    const bytes = Buffer.from(buffer, byteOffset, length);
    const start = bytes.toString("utf8", 0, 64);
    const isBinary = length >= 12 && BINARY_TILES.includes(start.slice(0, 4));
    if (isBinary ? bytes.readUInt32LE(8) <= length : start.trimStart().startsWith("{")) return true;
  }
  return false;
}

async function* filesOf(entries: Entry[], upload: Upload): AsyncIterable<AssetFile> {
  let totalBytes = 0;
  for (const entry of entries) {
    const bytes = await plainBytes(entry, upload);
    totalBytes += bytes.length;
    if (totalBytes > upload.mostBytes) throw upload.tooLarge();
    yield { path: entry.name, bytes };
  }
}

/** Tilers often gzip their files without changing the names, and rely on a `Content-Encoding` header. */
async function plainBytes(entry: Entry, upload: Upload): Promise<Uint8Array> {
  const bytes = await entry.read();
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b || bytes[2] !== 8) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: Math.min(upload.mostBytes, IMPORT_LIMITS.entryBytes) });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw upload.tooLarge();
    throw new ImportError({ entry: entry.name }, assetMessages.tileGzipDamaged());
  }
}
