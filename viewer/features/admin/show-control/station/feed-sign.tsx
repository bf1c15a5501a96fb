import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { stationTimecodeOf } from "./station-timecode.ts";
import { signalText, strings } from "./strings.ts";

/** In the top bar of the station that feeds timecode, so that nobody closes it unawares. */
export function FeedSign(): JSX.Element | null {
  const session = useSession();
  const station = stationTimecodeOf(session);
  const [listener, sender] = [station.listener.value, station.sender.value];
  void session.link.tick.value;
  if (!listener || !sender) return null;
  const text = strings();
  const hasSignal = listener.status().kind === "timecode";
  const isWell = hasSignal && sender.state !== "unanswered";
  return (
    <button
      type="button"
      class="timecode-badge"
      data-status={isWell ? "locked" : "waiting"}
      aria-label={text.sign}
      title={hasSignal ? text.feed[sender.state] : signalText(listener)}
      onClick={() => session.layout.show("showControl")}
    >
      {`${listener.input.toUpperCase()} ${isWell ? "●" : "○"}`}
    </button>
  );
}
