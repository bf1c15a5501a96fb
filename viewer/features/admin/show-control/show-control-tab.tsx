import "./show-control.css";
import type { JSX } from "preact";
import type { ShowControl } from "#client/index.ts";
import type { OscStatus, TimecodeStatus } from "#contract/api/show-control-schemas.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { TICK_MS } from "#session/link/link.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { messageText } from "#ui/language/messages.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { FleetCheckForm } from "./fleet-check-form.tsx";
import { FollowForm } from "./follow-form.tsx";
import { PortPart } from "./port-part.tsx";
import { StationPart } from "./station/station-part.tsx";
import { strings } from "./strings.ts";

const FLAGS_POLL_MS = 3000;

export function ShowControlTab(): JSX.Element {
  const { link } = useSession();
  const reading = usePoll(link, "show-control", TICK_MS, () => link.stage.getShowControl());
  const flags = valueIn(usePoll(link, "flags", FLAGS_POLL_MS, () => link.stage.getSettingFlags()))?.flags ?? [];
  const control = valueIn(reading);
  if (!control) {
    return (
      <>
        <PollFailure reading={reading} />
        {reading && <StationPart />}
      </>
    );
  }
  const { timecode, osc } = control;
  const { last, listeningPort } = timecode.status;
  const text = strings();
  return (
    <>
      <section class="part show-control" aria-label={text.inUse}>
        <h3>{text.inUse}</h3>
        <TimecodeFacts status={timecode.status} />
        <FollowForm rate={last?.rate} />
      </section>
      <StationPart />
      <PortPart kind="timecode" settings={timecode} flags={flags}>
        {last?.input !== "artNet" && listeningPort !== null && <p class="hint">{text.noTimecode(listeningPort)}</p>}
      </PortPart>
      <PortPart kind="osc" settings={osc} flags={flags}>
        <OscFacts osc={osc} />
      </PortPart>
      <FleetCheckForm settings={timecode} />
    </>
  );
}

function TimecodeFacts({ status }: { status: TimecodeStatus }): JSX.Element {
  const { signal, last, ignored } = status;
  const text = strings();
  return (
    <>
      {last && (
        <div>
          <p class="timecode-face" data-signal={signal}>
            <b>{last.timecode}</b>
            {text.signals[signal]}
          </p>
          <Facts
            facts={{ [text.rate]: text.fps(last.rate), [text.sender]: `${text.inputs[last.input]} · ${last.sender}` }}
          />
        </div>
      )}
      {!last && <p class="hint">{text.noSource}</p>}
      {ignored && <p class="hint">{text.ignored[ignored.reason](ignored.sender)}</p>}
    </>
  );
}

function OscFacts({ osc: { allow, status } }: { osc: ShowControl["osc"] }): JSX.Element {
  const { listeningPort, lastCommand, lastRefusal } = status;
  const text = strings();
  const isUnused = allow.length > 0 && !lastCommand && listeningPort !== null;
  return (
    <>
      {allow.length === 0 && <p class="warning">{text.nobodyAllowed}</p>}
      {isUnused && <p class="hint">{text.noCommand(listeningPort)}</p>}
      {lastCommand && <OscEvent title={text.lastCommand} event={lastCommand} />}
      {lastRefusal && <OscEvent title={text.lastRefusal} event={lastRefusal} />}
    </>
  );
}

interface EventProps {
  title: string;
  event: NonNullable<OscStatus["lastCommand"]> & { reasonNote?: CodedMessage | undefined };
}

function OscEvent({ title, event: { message, sender, time, reasonNote } }: EventProps): JSX.Element {
  return (
    <div>
      <p class="hint">{[title, new Date(time).toTimeString().slice(0, 8), sender].join(" · ")}</p>
      <b>{message}</b>
      {reasonNote && <p>{messageText(reasonNote)}</p>}
    </div>
  );
}
