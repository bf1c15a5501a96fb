import { effect } from "@preact/signals";
import type { Scene } from "#scene/scene.ts";

/** By then the viewport has tried several times to get a new WebGL context. */
const RELOAD_AFTER_MS = 15_000;

/** For a screen that nobody attends. Returns the function that ends it. */
export function reloadWithoutGraphics({ session: { link }, viewport }: Scene): () => void {
  // Only while the gateway is up: the browser's own error page would never recover.
  return effect(() => {
    if (viewport.graphics.value === "working" || !link.connected.value) return undefined;
    const timer = setTimeout(() => location.reload(), RELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  });
}
