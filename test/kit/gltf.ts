import { Document, NodeIO } from "@gltf-transform/core";
import { PNG } from "pngjs";
import type { BufferGeometry } from "three";

export interface ModelPart {
  /** In glTF's frame: metres, with y up. */
  geometry: BufferGeometry;
  /** Linear, each from 0 to 1. */
  color?: [number, number, number];
  /** It gives off this light, whatever the time of day. */
  glow?: [number, number, number];
  /** A PNG that tints the glow. */
  glowTexture?: Uint8Array;
}

/** A binary glTF file with one mesh for each part. */
export function glbOf(parts: ModelPart[]): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  for (const { geometry, color = [0, 0, 0], glow = [0, 0, 0], glowTexture } of parts) {
    const material = document
      .createMaterial()
      .setBaseColorFactor([...color, 1])
      .setEmissiveFactor(glow)
      .setMetallicFactor(0);
    if (glowTexture)
      material.setEmissiveTexture(document.createTexture().setMimeType("image/png").setImage(glowTexture));
    const primitive = document.createPrimitive().setMaterial(material);
    const { attributes } = geometry.index ? geometry.toNonIndexed() : geometry;
    for (const [semantic, { array, itemSize }] of Object.entries({
      POSITION: attributes.position,
      NORMAL: attributes.normal,
      TEXCOORD_0: attributes.uv,
    })) {
      const accessor = document.createAccessor("", buffer).setType(itemSize === 2 ? "VEC2" : "VEC3");
      primitive.setAttribute(semantic, accessor.setArray(Float32Array.from(array)));
    }
    scene.addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  }
  return new NodeIO().writeBinary(document);
}

/** An opaque PNG, painted from its top left. */
export function pngOf(width: number, height: number, colorAt: (column: number, row: number) => number[]): Buffer {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    png.data.set([...colorAt(at % width, Math.floor(at / width)), 255], 4 * at);
  return PNG.sync.write(png);
}
