import "./show-control.css";
import type { JSX } from "preact";
import type { Transport } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { strings } from "./strings.ts";

export const showControl: Feature = () => ({
  panels: { showControl: lazy(async () => (await import("./show-control-tab.tsx")).ShowControlTab) },
  slots: { transportStatus: [TimecodeBadge] },
});

/** Shows in the transport bar that the show follows timecode, or has lost it. */
function TimecodeBadge({ transport: { following } }: { transport: Transport }): JSX.Element | null {
  const { playback } = useSession();
  // In an outage the transport is the last one known, and the timecode may have come or gone since.
  if (playback.outage.value || following?.source !== "timecode") return null;
  const { status } = following;
  const text = strings();
  return (
    <span class="timecode-badge" role="status" data-status={status} title={text.following[status]}>
      {text.badge[status]}
    </span>
  );
}
