import { effect } from "@preact/signals";
import type { Link } from "../link/link.ts";
import type { SettingsStore } from "../settings/store.ts";
import type { ShownSwarm } from "./shown-swarm.ts";

/** Keeps the drawn swarm in step with the stream and with the passing of time. */
export function followLink(swarm: ShownSwarm, link: Link, settings: SettingsStore): void {
  // Remembered, because the status goes with the connection, and drones must still time out then.
  let heartbeatTimeoutS = Infinity;
  const review = (): void => {
    heartbeatTimeoutS = link.status.peek()?.heartbeatTimeoutS || heartbeatTimeoutS;
    swarm.review(link.pictureTimeMs(), (settings.current.peek().hideAfterS ?? heartbeatTimeoutS) * 1000);
  };
  link.stage.on("frame", (frame) => {
    swarm.apply(frame, performance.now(), settings.current.peek().smoothing);
    if (frame.idsChanged || frame.cut) review();
  });
  effect(() => {
    swarm.setLost(link.roster.value.lostIds);
    review();
  });
  link.tick.subscribe(review);
}
