import { GLB_BUFFER, type GLTF } from "@gltf-transform/core";
import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import { rigFileMessages as messages } from "#contract/messages/rig-files.ts";
import type { Mesh } from "#model/lighting/rig.ts";
import { modelTriangles, TooManyTriangles } from "#model/site/model-triangles.ts";
import { bufferOf } from "../files/byte-source.ts";
import type { Entry } from "../files/file-set.ts";
import { ImportError } from "../files/import-error.ts";
import type { Archive } from "./archive.ts";
import type { ImportJob } from "./import-job.ts";

const CHUNK = { main: 0x4d4d, editor: 0x3d3d, object: 0x4000, mesh: 0x4100, vertices: 0x4110, faces: 0x4120 };
const CHUNK_HEADER_BYTES = 6;
const GLB = { lengthAt: 8, jsonLengthAt: 12, jsonAt: 20, chunkHeaderBytes: 8 };
const UNPLACED = { positionCm: { x: 0, y: 0, z: 0 }, bearingDeg: 0, scale: 1 };

/** A GLB or a 3DS file, told apart by content. Throws an `ImportError` unless every triangle is sound. */
export async function readMesh(archive: Archive, entry: Entry): Promise<Mesh> {
  const bytes = bufferOf(await archive.read(entry, RIG_LIMITS.meshBytes));
  try {
    return bytes.toString("latin1", 0, 4) === "glTF" ? await readGlb(bytes, entry.name, archive.job) : read3ds(bytes);
  } catch (error) {
    if (error instanceof ImportError) throw error;
    const tooMany = messages.rigFileTooMany({ most: RIG_LIMITS.meshTriangles, things: messages.rigFileTriangles() });
    throw new ImportError(entry.name, error instanceof TooManyTriangles ? tooMany : messages.rigMeshDamaged());
  }
}

/** A GLB keeps glTF's metres, with y up. */
async function readGlb(bytes: Buffer, name: string, job: ImportJob): Promise<Mesh> {
  if (bytes.readUInt32LE(GLB.lengthAt) > bytes.length) throw new RangeError("cut short");
  const jsonEnd = GLB.jsonAt + bytes.readUInt32LE(GLB.jsonLengthAt);
  const whole: GLTF.IGLTF = JSON.parse(bytes.toString("utf8", GLB.jsonAt, jsonEnd));
  const extensions = whole.extensionsRequired?.filter((extension) => /compression/.test(extension)) ?? [];
  if (extensions.length > 0) throw new ImportError(name, messages.rigMeshCompressed({ extensions }));
  // Only the shape: Vectorworks keeps textures in other files, which the library would refuse.
  const { asset, scene, scenes, nodes, meshes, accessors = [], bufferViews, buffers } = whole;
  for (const { count } of accessors) {
    if (!(count >= 0 && count <= 3 * RIG_LIMITS.meshTriangles)) throw new TooManyTriangles();
    // An accessor needs no data, so a few bytes could ask for gigabytes.
    job.spend("unpackedBytes", count * 12);
  }
  const json = { asset, scene, scenes, nodes, meshes, accessors, bufferViews, buffers };
  // The copy is aligned.
  const resources = { [GLB_BUFFER]: new Uint8Array(bytes.subarray(jsonEnd + GLB.chunkHeaderBytes)) };
  const positions = await modelTriangles({ json, resources }, UNPLACED, RIG_LIMITS.meshTriangles);
  // They come as north, east and up.
  for (let at = 0; at < positions.length; at += 3) {
    [positions[at], positions[at + 1]] = [positions[at + 1], positions[at]];
  }
  return soundMesh(
    positions,
    new Uint32Array(positions.length / 3).map((_, index) => index),
  );
}

function soundMesh(positions: Float32Array, indices: Uint32Array): Mesh {
  if (!positions.every(Number.isFinite)) throw new RangeError("not a number");
  return { positions, indices };
}

/** A 3DS file is in millimetres, with z up. Its vertices are already in place, whatever an object's matrix says. */
function read3ds(bytes: Buffer): Mesh {
  const positions: number[] = [];
  const indices: number[] = [];
  if (bytes.readUInt16LE(0) !== CHUNK.main) throw new RangeError("not 3DS");
  const main = bytes.subarray(CHUNK_HEADER_BYTES, bytes.readUInt32LE(2));
  if (bytes.readUInt32LE(2) > bytes.length) throw new RangeError("cut short");
  const objects = chunksIn(main, CHUNK.editor).flatMap((editor) => chunksIn(editor, CHUNK.object));
  // An object begins with its name, which ends with a zero.
  for (const mesh of objects.flatMap((object) => chunksIn(object.subarray(object.indexOf(0) + 1), CHUNK.mesh))) {
    const [[vertices], [faces]] = [chunksIn(mesh, CHUNK.vertices), chunksIn(mesh, CHUNK.faces)];
    if (!vertices || !faces) continue;
    const [first, count] = [positions.length / 3, vertices.readUInt16LE(0)];
    for (let index = 0; index < count * 3; index++) positions.push(vertices.readFloatLE(2 + index * 4) / 1000);
    // A face is three corners and a word of flags.
    for (let face = 0; face < faces.readUInt16LE(0); face++) {
      for (let corner = 0; corner < 3; corner++) {
        const vertex = faces.readUInt16LE(2 + face * 8 + corner * 2);
        if (vertex >= count) throw new RangeError("no such vertex");
        indices.push(first + vertex);
      }
    }
    if (Math.max(indices.length, positions.length / 3) > 3 * RIG_LIMITS.meshTriangles) throw new TooManyTriangles();
  }
  return soundMesh(Float32Array.from(positions), Uint32Array.from(indices));
}

/** The contents of the chunks of one kind. A chunk is a 16-bit id, a 32-bit length that counts both, and its content. */
function chunksIn(bytes: Buffer, id: number): Buffer[] {
  const found: Buffer[] = [];
  for (let at = 0; at + CHUNK_HEADER_BYTES <= bytes.length; ) {
    const end = at + bytes.readUInt32LE(at + 2);
    if (end < at + CHUNK_HEADER_BYTES || end > bytes.length) throw new RangeError("bad length");
    if (bytes.readUInt16LE(at) === id) found.push(bytes.subarray(at + CHUNK_HEADER_BYTES, end));
    at = end;
  }
  return found;
}

/** Scaled about its origin until its box has this size. A size of 0 leaves that axis as it is. */
export function stretched({ positions, indices }: Mesh, sizeM: number[]): Mesh {
  const scales = sizeM.map((size, axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < positions.length; at += 3) {
      low = Math.min(low, positions[at]);
      high = Math.max(high, positions[at]);
    }
    return size > 0 && high - low > 1e-9 ? size / (high - low) : 1;
  });
  return { positions: positions.map((value, at) => value * scales[at % 3]), indices };
}
