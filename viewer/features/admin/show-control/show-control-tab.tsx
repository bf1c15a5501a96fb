import "./show-control.css";
import type { JSX } from "preact";
import { Unread } from "#session/controls/unread.tsx";
import { TICK_MS } from "#session/link/link.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { FollowForm } from "./follow-form.tsx";
import { OscFacts, TimecodeFacts } from "./heard.tsx";
import { PortPart } from "./port-part.tsx";

export function ShowControlTab(): JSX.Element {
  const { link } = useSession();
  const reading = usePoll(link, "show-control", TICK_MS, () => link.stage.getShowControl());
  const control = valueIn(reading);
  if (!control) return <Unread reading={reading} />;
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
