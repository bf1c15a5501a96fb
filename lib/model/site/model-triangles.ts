import type { JSONDocument } from "@gltf-transform/core";
import type { VenueModel } from "#contract/api/venue-schemas.ts";

const TRIANGLES = 4;

export class TooManyTriangles extends Error {
  override readonly message = "it has too many triangles";
}

/** A placed model's triangles in metres on the stage, nine numbers each. Throws if it cannot be read whole. */
export async function modelTriangles(
  glb: Uint8Array | JSONDocument,
  model: Pick<VenueModel, "positionCm" | "bearingDeg" | "scale">,
  mostTriangles: number,
): Promise<Float32Array> {
  const { Logger, WebIO } = await import("@gltf-transform/core");
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const root = (await (glb instanceof Uint8Array ? io.readBinary(glb) : io.readJSON(glb))).getRoot();
  const { positionCm, bearingDeg, scale } = model;
  const cos = Math.cos((bearingDeg * Math.PI) / 180) * scale;
  const sin = Math.sin((bearingDeg * Math.PI) / 180) * scale;
  const points: number[] = [];
  const point = [0, 0, 0];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => {
    const matrix = node.getWorldMatrix();
    const world = (row: number): number =>
      matrix[row] * point[0] + matrix[row + 4] * point[1] + matrix[row + 8] * point[2] + matrix[row + 12];
    for (const part of node.getMesh()?.listPrimitives() ?? []) {
      const positions = part.getAttribute("POSITION");
      if (!positions || part.getMode() < TRIANGLES) continue;
      const indices = part.getIndices();
      const count = (indices ?? positions).getCount();
      const mode = part.getMode() - TRIANGLES;
      for (let first = 0; first + 2 < count; first += mode === 0 ? 3 : 1) {
        if (points.length >= mostTriangles * 9) throw new TooManyTriangles();
        // A list, a strip or a fan: only a fan keeps its first corner.
        for (const corner of [mode === 2 ? 0 : first, first + 1, first + 2]) {
          positions.getElement(indices ? indices.getScalar(corner) : corner, point);
          const [east, up, north] = [world(0), world(1), -world(2)];
          points.push(
            positionCm.x / 100 + north * cos - east * sin,
            positionCm.y / 100 + north * sin + east * cos,
            positionCm.z / 100 + up * scale,
          );
        }
      }
    }
  });
  if (!points.every(Number.isFinite)) throw new Error("some of its points are not numbers");
  return Float32Array.from(points);
}
