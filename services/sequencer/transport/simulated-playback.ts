import { isSimulated } from "#model/shows/simulated.ts";
import type { Library } from "../library/library.ts";
import type { SetupMonitor } from "../recorder/setup-monitor.ts";
import type { Transport } from "./transport.ts";

/** Keeps a recording of a replayed rehearsal from passing for a real flight. */
export function markSimulatedPlayback(monitor: SetupMonitor, transport: Transport, library: Library): void {
  transport.onChange(() => {
    const { isOnStage, loaded } = transport.player;
    const isDriving = isOnStage && !!loaded?.isDriving;
    monitor.isPlayingSimulated =
      isDriving && library.has(loaded.showId) && isSimulated(library.find(loaded.showId).summary);
  });
}
