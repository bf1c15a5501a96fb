import { effect } from "@preact/signals";
import type { Feature } from "#scene/feature.ts";
import type { Session } from "#session/session.ts";
import { stayAwake } from "./stay-awake.ts";

/** By then the viewport has tried several times to get a new WebGL context. */
const RELOAD_AFTER_MS = 15_000;

export const kiosk: Feature = ({ session, scene }) => ({
  start() {
    const { layout, link } = session;
    const { viewport } = scene;
    effect(() => (layout.kiosk.value ? stayAwake() : undefined));
    effect(() => link.stage.keepLastPicture(layout.kiosk.value));
    effect(() => {
      if (layout.kiosk.value && !link.syncing.value) link.toggleSync();
    });
    // Reload only while the gateway is up: the browser's own error page would never recover.
    effect(() => {
      if (!layout.kiosk.value || viewport.graphics.value === "working" || !link.connected.value) return undefined;
      const timer = setTimeout(() => location.reload(), RELOAD_AFTER_MS);
      return () => clearTimeout(timer);
    });
    effect(() => {
      if (!layout.kiosk.value && document.fullscreenElement) void document.exitFullscreen();
    });
  },
});

/** Call it from a click handler: full screen needs a user gesture. If it is refused, the kiosk fills its window. */
export function enterKiosk({ layout }: Session): void {
  layout.setKiosk(true);
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}
