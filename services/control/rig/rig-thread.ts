// Reads an MVR or a GDTF, off the thread that serves tokens and the hold.

import { readRigFile } from "#formats/mvr/read-rig-file.ts";
import { packMeshes, unpackMeshes } from "#model/lighting/mesh-pack.ts";
import type { Meshes } from "#model/lighting/rig.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

interface RigJob {
  path: string;
  filename: string;
  /** The pack that a profile's meshes are added to. */
  heldMeshes: Uint8Array | undefined;
}

export const rigTask = exposeTask(async ({ path, filename, heldMeshes }: RigJob) => {
  const file = await readRigFile(path, filename);
  const held: Meshes = file.kind === "gdtf" && heldMeshes ? unpackMeshes(heldMeshes) : new Map();
  const meshes = new Map([...held, ...file.meshes]);
  return { ...file, meshes: meshes.size > 0 ? packMeshes(meshes) : null };
});
