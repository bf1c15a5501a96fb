import type { DrawOptions } from "../frames/frame-sender.ts";
import type { Link } from "../link/link.ts";
import type { SettingsStore } from "../settings/store.ts";

/** The station's own choices, or else the system's. */
export function drawOptionsOf(link: Link, settings: SettingsStore): Omit<DrawOptions, "stoppedAtMs"> {
  const { smoothing, hideAfterS, showLost } = settings.current.value;
  return {
    smoothing: smoothing ?? link.smoothing.value,
    hideAfterMs: (hideAfterS ?? link.heartbeatTimeoutS.value) * 1000,
    showLost,
  };
}
