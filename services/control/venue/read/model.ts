// Every model is stored as one self-contained .glb.

import { basename } from "node:path/posix";
import type { GLTF } from "@gltf-transform/core";
import { PNG } from "pngjs";
import { assetMessages } from "#contract/messages/assets.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Entry } from "#formats/files/file-set.ts";
import { PathIndex, resolveUri } from "../pack/asset-paths.ts";
import { GlbWriter, isGlb, splitGltf } from "./glb.ts";
import { pictureFormatOf } from "./picture-format.ts";
import { type ReadAsset, someNames, type Upload } from "./upload.ts";

const PATH = "model.glb";
const MESHOPT = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

type Fetch = (uri: string) => Promise<Uint8Array | undefined>;
type Range = Pick<GLTF.IBufferView, "buffer" | "byteOffset" | "byteLength">;

export async function readModel(upload: Upload): Promise<ReadAsset> {
  const entries = await upload.entries();
  const main = mainOf(entries, upload);
  try {
    const bytes = await main.read();
    const { json, binary } = splitGltf(bytes);
    checkContent(json, upload);
    const glb = new GlbWriter();
    const fetch = fetcher(entries, main, upload);
    await embedBuffers(json, isGlb(bytes) ? binary : undefined, fetch, glb, upload);
    const missing = await embedImages(json, fetch, glb);
    json.buffers = [{ byteLength: glb.sizeBytes }, ...(json.buffers ?? [])];
    const lack = assetMessages.modelLacksTextures({ names: someNames(missing) });
    return { path: PATH, files: [{ path: PATH, bytes: glb.finish(json) }], warnings: missing.length > 0 ? [lack] : [] };
  } catch (error) {
    // The JSON may have any shape at all.
    throw error instanceof RequestFailure ? error : upload.refusal(assetMessages.notGltf());
  }
}

function mainOf(entries: Entry[], upload: Upload): Entry {
  if (entries[0] === upload.file) return upload.file;
  const models = entries.filter(({ name }) => /\.(glb|gltf)$/i.test(name));
  if (models.length === 1) return models[0];
  if (models.length === 0) throw upload.refusal(assetMessages.zipHasNoModel());
  throw upload.refusal(assetMessages.zipHasSeveralModels({ names: someNames(models.map(({ name }) => name)) }));
}

function checkContent(json: GLTF.IGLTF, upload: Upload): void {
  if (!json.asset.version.startsWith("2.")) throw upload.refusal(assetMessages.notGltf());
  if (json.extensionsRequired?.includes("KHR_texture_basisu")) throw upload.refusal(assetMessages.modelHasKtx2());
  const primitives = (json.meshes ?? []).flatMap((mesh) => mesh.primitives);
  if (!primitives.some(({ attributes }) => json.accessors?.[attributes.POSITION]?.count)) {
    throw upload.refusal(assetMessages.modelHasNoMesh());
  }
}

function fetcher(entries: Entry[], main: Entry, upload: Upload): Fetch {
  const byPath = new PathIndex(entries.map((entry) => [entry.name, entry]));
  const byName = new PathIndex(entries.map((entry) => [basename(entry.name), entry]));
  // One file may be named any number of times.
  let readBytes = 0;
  return async (uri) => {
    if (uri.startsWith("data:")) return Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64");
    // Exporters write the paths of their own machine, and people zip files without their folders.
    const name = resolveUri("", basename(uri.replaceAll("\\", "/")));
    const entry = byPath.get(resolveUri(main.name, uri) ?? "") ?? byName.get(name ?? "");
    readBytes += entry?.sizeBytes ?? 0;
    if (readBytes > upload.mostBytes) throw upload.tooLarge();
    return entry?.read();
  };
}

/**
 * Moves all buffers into the .glb's binary chunk, which will be buffer 0. Only meshopt's empty fallback buffers stay
 * listed.
 */
async function embedBuffers(
  json: GLTF.IGLTF,
  binary: Uint8Array | undefined,
  fetch: Fetch,
  glb: GlbWriter,
  upload: Upload,
): Promise<void> {
  const empty: GLTF.IBuffer[] = [];
  const targets: Required<Range>[] = [];
  for (const { uri, ...buffer } of json.buffers ?? []) {
    const { byteLength, extensions } = buffer;
    if (MESHOPT.some((name) => Object(extensions?.[name]).fallback)) {
      targets.push({ buffer: empty.push(buffer), byteOffset: 0, byteLength });
      continue;
    }
    const bytes = uri === undefined ? binary : await fetch(uri);
    if (!bytes) {
      const name = uri && someNames([uri]);
      throw upload.refusal(name ? assetMessages.modelLacksFile({ name }) : assetMessages.modelLacksBuffer());
    }
    if (bytes.length < byteLength) throw upload.refusal(assetMessages.modelDataCutShort());
    targets.push({ buffer: 0, byteOffset: glb.add(bytes.subarray(0, byteLength)), byteLength });
    if (glb.sizeBytes > upload.mostBytes) throw upload.tooLarge();
  }
  const ranges = (json.bufferViews ?? []).flatMap((view) => [view, ...MESHOPT.map((name) => view.extensions?.[name])]);
  for (const range of ranges.filter(Boolean) as Range[]) {
    const target = targets[range.buffer];
    const { byteOffset = 0, byteLength } = range;
    if (byteOffset + byteLength > target.byteLength) throw upload.refusal(assetMessages.modelDataDamaged());
    Object.assign(range, { buffer: target.buffer, byteOffset: target.byteOffset + byteOffset });
  }
  json.buffers = empty;
}

/** Embeds the images, and returns the names of missing ones. Those become a 1 × 1 placeholder that no material uses. */
async function embedImages(json: GLTF.IGLTF, fetch: Fetch, glb: GlbWriter): Promise<string[]> {
  const missing = new Map<number | undefined, string>();
  json.bufferViews ??= [];
  for (const [index, image] of (json.images ?? []).entries()) {
    if (image.uri === undefined) continue;
    const found = await fetch(image.uri);
    if (!found) missing.set(index, image.uri);
    const bytes = found ?? PNG.sync.write(new PNG({ width: 1, height: 1 }));
    const format = pictureFormatOf(bytes);
    image.uri = undefined;
    image.mimeType = format ? `image/${format.extension}` : (image.mimeType ?? "image/png");
    image.bufferView = json.bufferViews.push({ buffer: 0, byteOffset: glb.add(bytes), byteLength: bytes.length }) - 1;
  }
  const isLost = (key: string, value: { index: number }): boolean =>
    key.endsWith("Texture") && missing.has(json.textures?.[value.index]?.source);
  if (json.materials && missing.size > 0) {
    json.materials = JSON.parse(
      JSON.stringify(json.materials, (key, value) => (isLost(key, value) ? undefined : value)),
    );
  }
  return [...missing.values()];
}
