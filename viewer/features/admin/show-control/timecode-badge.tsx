import "./show-control.css";
import type { JSX } from "preact";
import type { Transport } from "#client/index.ts";
import { strings } from "./strings.ts";

/** Says in the transport bar that timecode runs the show, or has stopped doing so. */
export function TimecodeBadge({ transport: { following } }: { transport: Transport }): JSX.Element | null {
  if (following?.source !== "timecode") return null;
  const { status } = following;
  const text = strings();
  return (
    <span class="timecode-badge" role="status" data-status={status} title={text.following[status]}>
      {text.badge[status]}
    </span>
  );
}
