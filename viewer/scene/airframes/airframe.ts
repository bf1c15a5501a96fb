import {
  Box3,
  BufferAttribute,
  type BufferGeometry,
  Color,
  type Material,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type Texture,
  Vector2,
  Vector3,
} from "three";
import { matricesOf } from "../scenery/object-tree.ts";

/** Limits for one drone and for the whole swarm. They keep one file from stalling every station. */
export const MOST_TRIANGLES = { drone: 10_000, swarm: 20_000_000 };

/** A model as one list of triangles, centred on the origin, facing north, and reaching 1 along its longest axis. */
export interface Airframe {
  corners: Float32Array;
  /** For each vertex a linear colour, then 1 where it takes the LED's colour. */
  paints: Float32Array;
  indices: Uint32Array;
}

export type Unfit = { kind: "empty" } | { kind: "heavy"; triangleCount: number };

/** Multiplies `color` by the texture's at `uv`. */
export type TextureSampler = (texture: Texture, uv: Vector2, color: Color) => void;

interface Part {
  mesh: Mesh;
  modelFromPart: Matrix4;
}

/** Merges a model whose front is +z, as in glTF. Textures are baked into vertex colours. */
export function airframeOf(model: Object3D, sampler?: TextureSampler): Airframe | Unfit {
  const parts = partsOf(model);
  const triangleCount = parts.reduce((sum, { mesh }) => sum + Math.floor(indexCountOf(mesh.geometry) / 3), 0);
  if (triangleCount > MOST_TRIANGLES.drone) return { kind: "heavy", triangleCount };

  const corners: number[] = [];
  const paints: number[] = [];
  const indices: number[] = [];
  const point = new Vector3();
  for (const { mesh, modelFromPart } of parts) {
    const { geometry } = mesh;
    // Only vertices that a triangle uses: the parts of a glTF file often share one long buffer.
    const merged = new Map<number, number>();
    for (let at = 0; at < Math.floor(indexCountOf(geometry) / 3) * 3; at++) {
      const vertex = geometry.index?.getX(at) ?? at;
      const index = merged.get(vertex) ?? corners.length / 3;
      indices.push(index);
      if (merged.has(vertex)) continue;
      merged.set(vertex, index);
      corners.push(...mesh.getVertexPosition(vertex, point).applyMatrix4(modelFromPart));
      paints.push(...paintOf(mesh, vertex, sampler));
    }
  }

  const box = new Box3().setFromArray(corners);
  const reach = Math.max(...box.getSize(point)) / 2;
  if (!(reach > 0 && Number.isFinite(reach))) return { kind: "empty" };
  const centred = new Matrix4().makeTranslation(box.getCenter(point).negate());
  const fitted = new Matrix4().makeScale(-1 / reach, 1 / reach, -1 / reach).multiply(centred);
  const airframe = {
    corners: Float32Array.from(corners),
    paints: Float32Array.from(paints),
    indices: Uint32Array.from(indices),
  };
  new BufferAttribute(airframe.corners, 3).applyMatrix4(fitted);
  return airframe;
}

export function mostDronesOf({ indices }: Airframe): number {
  return Math.floor(MOST_TRIANGLES.swarm / (indices.length / 3));
}

function partsOf(model: Object3D): Part[] {
  const parts: Part[] = [];
  model.updateMatrixWorld(true);
  model.traverseVisible((mesh) => {
    if (mesh instanceof Mesh) for (const modelFromPart of matricesOf(mesh)) parts.push({ mesh, modelFromPart });
  });
  return parts;
}

function indexCountOf({ index, attributes }: BufferGeometry): number {
  return index?.count ?? attributes.position?.count ?? 0;
}

function paintOf({ geometry, material }: Mesh, vertex: number, sampler: TextureSampler | undefined): number[] {
  const surface: Material & Partial<Pick<MeshStandardMaterial, "color" | "map" | "emissive" | "emissiveMap">> =
    Array.isArray(material) ? material[0] : material;
  const { color: colors, uv: uvs } = geometry.attributes;
  const dyed = (base: Color, texture: Texture | null | undefined): Color => {
    const color = base.clone();
    if (texture && uvs) sampler?.(texture, new Vector2(uvs.getX(vertex), uvs.getY(vertex)), color);
    return color;
  };
  const color = dyed(surface.color ?? new Color(), surface.map);
  if (colors) color.multiply(new Color().fromBufferAttribute(colors, vertex));
  const shines = surface.emissive && Math.max(...dyed(surface.emissive, surface.emissiveMap)) > 0.05;
  return [...color, shines ? 1 : 0];
}
