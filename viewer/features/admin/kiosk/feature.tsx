import { effect } from "@preact/signals";
import type { Feature } from "#scene/feature.ts";
import type { Session } from "#session/session.ts";
import { reloadWithoutGraphics } from "./reload-without-graphics.ts";
import { stayAwake } from "./stay-awake.ts";

export const kiosk: Feature = ({ session, scene }) => ({
  start() {
    const { layout, link } = session;
    effect(() => (layout.kiosk.value ? stayAwake() : undefined));
    effect(() => link.stage.keepLastPicture(layout.kiosk.value));
    effect(() => {
      if (layout.kiosk.value && !link.syncing.value) link.toggleSync();
    });
    effect(() => (layout.kiosk.value ? reloadWithoutGraphics(scene) : undefined));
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
