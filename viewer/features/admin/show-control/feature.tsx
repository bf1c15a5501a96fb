import "./show-control.css";
import type { JSX } from "preact";
import type { Transport } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import type { Action } from "#session/layout/action.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { type Session, useSession } from "#session/session.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { fedInputOf } from "./station/fed-input.ts";
import { strings } from "./strings.ts";

const SENDER_POLL_MS = 2000;

const FeedSign = lazy(async () => (await import("./station/feed-sign.tsx")).FeedSign);
const stationOf = async (session: Session) =>
  (await import("./station/station-timecode.ts")).stationTimecodeOf(session);

export const showControl: Feature = ({ session }) => ({
  panels: { showControl: lazy(async () => (await import("./show-control-tab.tsx")).ShowControlTab) },
  slots: { transportStatus: [TimecodeStatus], topBar: [() => (fedInputOf(session).value ? <FeedSign /> : null)] },
  actions: () => feedActions(session),
  start() {
    if (fedInputOf(session).value) void stationOf(session);
  },
});

function feedActions(session: Session): Action[] {
  const { start, stop, detail } = strings().actions;
  if (fedInputOf(session).value) {
    return [
      { label: stop, detail, needs: "stopTimecodeFeed", run: async () => (await stationOf(session)).stopFeeding() },
    ];
  }
  return (["ltc", "mtc"] as const).map((input) => ({
    label: start[input],
    detail,
    needs: "startTimecodeFeed",
    async run() {
      await (await stationOf(session)).startFeeding(input);
      session.layout.show("showControl");
    },
  }));
}

function TimecodeStatus({ transport: { following } }: { transport: Transport }): JSX.Element | null {
  const { playback } = useSession();
  // In an outage the transport is the last one known, and the timecode may have come or gone since.
  if (playback.outage.value || following?.source !== "timecode") return null;
  return <TimecodeBadge status={following.status} />;
}

/** Shows in the transport bar that the show follows timecode and whose, or has lost it. */
function TimecodeBadge({ status }: Pick<NonNullable<Transport["following"]>, "status">): JSX.Element {
  const { link } = useSession();
  const control = valueIn(usePoll(link, status, SENDER_POLL_MS, () => link.stage.getShowControl()));
  const last = status === "locked" ? control?.timecode.status.last : undefined;
  const text = strings();
  const origin = last ? `${text.inputs[last.input]} · ${last.sender}\n` : "";
  return (
    <span class="timecode-badge" role="status" data-status={status} title={origin + text.following[status]}>
      {last ? text.badgeOn(text.inputs[last.input]) : text.badge[status]}
    </span>
  );
}
