import "./show-control.css";
import type { JSX } from "preact";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { TICK_MS } from "#session/link/link.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { FollowForm } from "./follow-form.tsx";
import { OscFacts, TimecodeFacts } from "./last-received.tsx";
import { PortPart } from "./port-part.tsx";

export function ShowControlTab(): JSX.Element {
  const { link } = useSession();
  const reading = usePoll(link, "show-control", TICK_MS, () => link.stage.getShowControl());
  const control = valueIn(reading);
  if (!control) return <PollFailure reading={reading} />;
  const { timecode, osc } = control;
  return (
    <>
      <PortPart kind="timecode" settings={timecode}>
        <TimecodeFacts status={timecode.status} />
        <FollowForm rate={timecode.status.last?.rate} />
      </PortPart>
      <PortPart kind="osc" settings={osc}>
        <OscFacts osc={osc} />
      </PortPart>
    </>
  );
}
