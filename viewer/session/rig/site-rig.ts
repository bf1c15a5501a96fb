import { computed, effect, signal } from "@preact/signals";
import { unpackMeshes } from "#model/lighting/mesh-pack.ts";
import type { Meshes, Rig } from "#model/lighting/rig.ts";
import { perSession } from "../session.ts";

const RETRY_AFTER_MS = 5000;

/** The active site's rig, which is fetched whenever its content changes. Where it stands is the venue's `rig`. */
export const siteRigOf = perSession(({ link }) => {
  const id = computed(() => link.venue.value?.rig?.id);
  const meshesId = computed(() => link.venue.value?.rig?.meshesId ?? null);
  /** The last one stays until the next has arrived. `meshes` is the same map while they are unchanged. */
  const loaded = signal<{ id: string; meshesId: string | null; rig: Rig; meshes: Meshes } | undefined>();
  const failure = signal<unknown>();
  const tries = signal(0);

  async function load(id: string, meshesId: string | null, signal: AbortSignal): Promise<void> {
    const fetchFile = (id: string) => link.stage.getRigFile({ params: { id }, signal });
    const rig: Rig = await (await fetchFile(id)).json();
    const last = loaded.peek();
    let meshes: Meshes = new Map();
    if (last?.meshesId === meshesId) meshes = last.meshes;
    else if (meshesId) meshes = unpackMeshes(new Uint8Array(await (await fetchFile(meshesId)).arrayBuffer()));
    if (!signal.aborted) [loaded.value, failure.value] = [{ id, meshesId, rig, meshes }, undefined];
  }

  effect(() => {
    void tries.value;
    if (!id.value) {
      [loaded.value, failure.value] = [undefined, undefined];
      return undefined;
    }
    const cancel = new AbortController();
    let retry: ReturnType<typeof setTimeout> | undefined;
    load(id.value, meshesId.value, cancel.signal).catch((error: unknown) => {
      if (cancel.signal.aborted) return;
      // The last one may be another site's.
      [loaded.value, failure.value] = [undefined, error];
      retry = setTimeout(() => tries.value++, RETRY_AFTER_MS);
    });
    return () => {
      cancel.abort();
      clearTimeout(retry);
    };
  });
  return { loaded, failure, isLoading: computed(() => loaded.value?.id !== id.value && !failure.value) };
});
