import { effect } from "@preact/signals";
import type { Feature } from "#scene/feature.ts";
import type { Session } from "#session/session.ts";
import { stayAwake } from "./stay-awake.ts";

/** By then the stage has several times tried a new canvas. */
const RELOAD_AFTER_MS = 15_000;

export const kiosk: Feature = ({ session, scene }) => ({
  start() {
    const { layout, link } = session;
    const { viewport } = scene;
    effect(() => (layout.kiosk.value ? stayAwake() : undefined));
    effect(() => {
      if (layout.kiosk.value && !link.syncing.value) link.toggleSync();
    });
    // Only while the gateway answers: the browser's own error page would never come back.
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

/** For a button: only a click may ask for the full screen. A kiosk that is refused it fills its window. */
export function enterKiosk({ layout }: Session): void {
  layout.setKiosk(true);
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}
