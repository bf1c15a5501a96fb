import type { Api } from "#client/index.ts";
import type { RecordedRigs } from "#contract/api/dmx-take-schemas.ts";
import type { VenueRig } from "#contract/api/venue-schemas.ts";
import { unpackMeshes } from "#model/lighting/mesh-pack.ts";
import type { Meshes, Rig } from "#model/lighting/rig.ts";

export interface RigContent {
  rig: Rig;
  meshes: Meshes;
}

export function rigAt(rigs: RecordedRigs, timeS: number): VenueRig | null {
  return rigs.findLast(({ fromS }) => fromS <= Math.max(0, timeS))?.rig ?? null;
}

export async function fetchRecordedRig(api: Api, id: string, { id: rigId, meshesId }: VenueRig): Promise<RigContent> {
  const fetchFile = (fileId: string) => api.getRecordedRigFile({ params: { id, fileId } });
  const rig: Rig = await (await fetchFile(rigId)).json();
  return {
    rig,
    meshes: meshesId ? unpackMeshes(new Uint8Array(await (await fetchFile(meshesId)).arrayBuffer())) : new Map(),
  };
}
