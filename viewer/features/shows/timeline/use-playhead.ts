import { effect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { useSession } from "#session/session.ts";

/**
 * Calls `draw` whenever the playhead moves or a signal that it reads changes, without rendering any component. It runs
 * at every animation frame only while the show plays. `draw` is kept from the first render.
 */
export function usePlayhead(draw: (timeS: number, isRunning: boolean) => void): void {
  const { link, playback } = useSession();
  useLayoutEffect(
    () =>
      effect(() => {
        const isRunning = link.transport.value?.state === "playing" && !playback.outage.value;
        void playback.wantedS.value;
        draw(playback.timeS(), false);
        if (!isRunning) return undefined;
        let request = requestAnimationFrame(function onFrame() {
          request = requestAnimationFrame(onFrame);
          link.meter.time(() => draw(playback.timeS(), true));
        });
        return () => cancelAnimationFrame(request);
      }),
    [link, playback],
  );
}
