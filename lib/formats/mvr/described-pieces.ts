import { RIG_LIMITS } from "#contract/limits/rig-file-limits.ts";
import type { Mesh, SceneryPiece } from "#model/lighting/rig.ts";
import { compose, IDENTITY, type Transform, type Triple } from "#model/lighting/transform.ts";
import { memorySource } from "../files/byte-source.ts";
import type { Entry } from "../files/file-set.ts";
import { Archive } from "../gdtf/archive.ts";
import { readGdtfParts } from "../gdtf/read-gdtf.ts";
import type { PlacedFile } from "./scene.ts";

/** A corner's three bits say on which side it is in x, y and z. */
const BOX_CORNERS = [0, 1, 2, 3, 4, 5, 6, 7];
const BOX_FACES = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
];

/** The pieces of trusses and objects that take their shape from one GDTF. Throws an `ImportError`. */
export async function describedPieces(archive: Archive, entry: Entry, uses: PlacedFile[]): Promise<SceneryPiece[]> {
  const { job } = archive;
  const bytes = await archive.read(entry, RIG_LIMITS.fileBytes);
  const parts = await readGdtfParts(await Archive.open(entry.name, memorySource(bytes), job));
  const atRest: Transform[] = [];
  return parts.flatMap(({ parent, transform, model }) => {
    const own = compose(atRest[parent] ?? IDENTITY, transform);
    atRest.push(own);
    if (!model) return [];
    const mesh = model.mesh ?? job.addMesh(box(model.sizeM));
    job.spend("pieces", uses.length);
    job.spend("drawnTriangles", (uses.length * (job.meshes.get(mesh)?.indices.length ?? 0)) / 3);
    return uses.map(({ kind, transform }) => ({ kind, mesh, transform: compose(transform, own) }));
  });
}

function box(sizeM: Triple): Mesh {
  const positions = BOX_CORNERS.flatMap((corner) => sizeM.map((size, axis) => size * (((corner >> axis) & 1) - 0.5)));
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(BOX_FACES) };
}
