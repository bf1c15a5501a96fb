// glTF's binary container. Models are repacked as JSON and bytes, since a parsed document would drop their extensions.
import type { GLTF } from "@gltf-transform/core";
import { parseJson } from "./parse-json.ts";

const MAGIC = 0x46546c67;
const CHUNK = { json: 0x4e4f534a, binary: 0x004e4942 };
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

export function isGlb(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "glTF";
}

/** Reads a .glb or a .gltf. Throws if it is neither. */
export function splitGltf(bytes: Uint8Array): { json: GLTF.IGLTF; binary?: Uint8Array } {
  const parse = (text: Uint8Array) => parseJson(text) as GLTF.IGLTF;
  if (!isGlb(bytes)) return { json: parse(bytes) };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const jsonAt = HEADER_BYTES + CHUNK_HEADER_BYTES;
  const jsonEnd = jsonAt + view.getUint32(HEADER_BYTES, true);
  return { json: parse(bytes.subarray(jsonAt, jsonEnd)), binary: bytes.subarray(jsonEnd + CHUNK_HEADER_BYTES) };
}

/** Gathers the binary chunk of a .glb. */
export class GlbWriter {
  sizeBytes = 0;
  readonly #pieces: Uint8Array[] = [];

  /** Returns its offset in the chunk. */
  add(bytes: Uint8Array): number {
    const offset = this.sizeBytes;
    const padding = new Uint8Array(-bytes.length & 3);
    this.#pieces.push(bytes, padding);
    this.sizeBytes += bytes.length + padding.length;
    return offset;
  }

  finish(json: GLTF.IGLTF): Uint8Array {
    const text = JSON.stringify(json);
    const padded = Buffer.from(text + " ".repeat(-Buffer.byteLength(text) & 3));
    const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
    const totalBytes = HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + padded.length + this.sizeBytes;
    const head = words(MAGIC, 2, totalBytes, padded.length, CHUNK.json);
    return Buffer.concat([head, padded, words(this.sizeBytes, CHUNK.binary), ...this.#pieces]);
  }
}
