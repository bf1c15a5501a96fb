import { Box3, BufferAttribute, BufferGeometry, MathUtils, type Matrix4, Ray, Vector3 } from "three";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { type HeightMap, WHITE } from "#model/terrain/height-map.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import type { Obstacle } from "../viewport/obstacles.ts";
import { sceneFromGroundRect } from "./ground-rect.ts";

/** Half a million triangles, which a tablet can draw. */
const LONGEST_SIDE_PX = 513;
const HALVINGS = 12;

const point = new Vector3();
const onSheet = new Vector3();
const ray = new Ray();

/** Downsamples a height map to a size that can be drawn. */
export function drawable(map: HeightMap): HeightMap {
  const shrink = LONGEST_SIDE_PX / Math.max(map.columns, map.rows);
  if (shrink >= 1) return map;
  const [columns, rows] = [map.columns, map.rows].map((px) => Math.max(2, Math.round(px * shrink)));
  // Placed so that one pixel is a centimetre wide, and one height level a centimetre high.
  const placing = { centreCm: { x: 0, y: 0 }, bearingDeg: 0, widthM: map.columns / 100, lowM: 0, highM: WHITE / 100 };
  const field = new HeightField(map, placing);
  const levels = new Uint16Array(columns * rows).map((_, at) => {
    const [across, down] = [((at % columns) + 0.5) / columns, (Math.floor(at / columns) + 0.5) / rows];
    return Math.round(field.heightCm((0.5 - down) * map.rows, (across - 0.5) * map.columns));
  });
  return { columns, rows, levels };
}

/** The terrain in scene coordinates: its triangles, and its collision tests. */
export class TerrainMesh implements Obstacle {
  readonly #field: HeightField;
  readonly #sheetFromScene: Matrix4;
  readonly #boxM: Box3;

  constructor(map: HeightMap, terrain: Omit<Terrain, "assetId">) {
    this.#field = new HeightField(map, terrain);
    const placing = sceneFromGroundRect(terrain, map.columns, map.rows);
    const { lowM, highM } = terrain;
    const bounds = [new Vector3(0, Math.min(lowM, highM, 0) - 1, 0), new Vector3(1, Math.max(lowM, highM) + 1, 1)];
    this.#boxM = new Box3().setFromPoints(bounds).applyMatrix4(placing);
    this.#sheetFromScene = placing.invert();
  }

  groundAtM(xM: number, zM: number): number | undefined {
    const { x, z } = onSheet.set(xM, 0, zM).applyMatrix4(this.#sheetFromScene);
    return x < 0 || x > 1 || z < 0 || z > 1 ? undefined : this.#heightM(xM, zM);
  }

  /** Ray marching in steps of half a pixel. A ray that starts underground hits nothing until it has come out. */
  firstHit(fromM: Vector3, toM: Vector3): number | undefined {
    const lengthM = fromM.distanceTo(toM);
    const [start, end] = [this.#untilBoxM(fromM, toM) / lengthM, 1 - this.#untilBoxM(toM, fromM) / lengthM];
    if (!(start < end)) return undefined;
    const isUnder = (share: number): boolean => {
      const { x, y, z } = point.lerpVectors(fromM, toM, share);
      return y < (this.groundAtM(x, z) ?? -Infinity);
    };
    const acrossM = Math.hypot(toM.x - fromM.x, toM.z - fromM.z) * (end - start);
    const steps = Math.ceil((200 * acrossM) / this.#field.pixelCm) + 1;
    let clear = isUnder(0) ? undefined : start;
    for (let step = 1; step <= steps; step++) {
      let share = MathUtils.lerp(start, end, step / steps);
      if (!isUnder(share)) clear = share;
      else if (clear !== undefined) {
        for (let halving = 0; halving < HALVINGS; halving++) {
          const middle: number = (clear + share) / 2;
          if (isUnder(middle)) share = middle;
          else clear = middle;
        }
        return clear;
      }
    }
    return undefined;
  }

  /** A vertex for each pixel, then a ring on the map's edge, and one where that edge meets the endless ground. */
  geometry(): BufferGeometry {
    const field = this.#field;
    const { columns, rows } = field.map;
    const [across, down] = [columns + 4, rows + 4];
    const positions = new Float32Array(3 * across * down);
    const normals = new Float32Array(3 * across * down);
    const stepM = field.pixelCm / 100;
    for (let row = 0, at = 0; row < down; row++) {
      for (let column = 0; column < across; column++, at += 3) {
        const cm = field.pointCm(
          MathUtils.clamp(column - 2, -0.5, columns - 0.5),
          MathUtils.clamp(row - 2, -0.5, rows - 0.5),
        );
        const { x, y, z } = sceneFromStage(cm.x, cm.y, cm.z, point);
        const isFoot = row === 0 || column === 0 || row === down - 1 || column === across - 1;
        point.setY(isFoot ? 0 : y).toArray(positions, at);
        const westwardM = this.#heightM(x - stepM, z) - this.#heightM(x + stepM, z);
        const northwardM = this.#heightM(x, z - stepM) - this.#heightM(x, z + stepM);
        point
          .set(westwardM, 2 * stepM, northwardM)
          .normalize()
          .toArray(normals, at);
      }
    }
    return new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("normal", new BufferAttribute(normals, 3))
      .setIndex(new BufferAttribute(gridIndex(across, down), 1));
  }

  #heightM(xM: number, zM: number): number {
    return this.#field.heightCm(-100 * zM, 100 * xM) / 100;
  }

  #untilBoxM(fromM: Vector3, towardsM: Vector3): number {
    if (this.#boxM.containsPoint(fromM)) return 0;
    ray.origin.copy(fromM);
    return ray.lookAt(towardsM).intersectBox(this.#boxM, point)?.distanceTo(fromM) ?? Infinity;
  }
}

function gridIndex(across: number, down: number): Uint32Array {
  const cell = [0, across, 1, 1, across, across + 1];
  const index = new Uint32Array(cell.length * (across - 1) * (down - 1));
  for (let row = 0, at = 0; row < down - 1; row++) {
    for (let column = 0; column < across - 1; column++) {
      for (const corner of cell) index[at++] = row * across + column + corner;
    }
  }
  return index;
}
