import type { JSX } from "preact";
import { TEXT_SEVERITIES } from "#contract/telemetry/texts.ts";
import { TICK_MS } from "#session/link/link.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import type { ShownMessage } from "#session/picture/picture-source.ts";
import { useSession } from "#session/session.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { strings } from "./strings.ts";

const POLL_MS = 1000;
/** Earlier ones are folded away. */
const LATEST_SHOWN = 3;

/** What an aircraft has said, the latest first. */
export function MessagesSection({ id }: { id: number }): JSX.Element | null {
  const { link, picture } = useSession();
  const source = picture.source.value;
  const everyMs = picture.isPast.value ? TICK_MS : POLL_MS;
  const reading = usePoll(link, `${source.key} ${id}`, everyMs, () => source.readMessages(id));
  const messages = valueIn(reading)?.toReversed();
  const text = strings();
  if (!reading || messages?.length === 0) return null;
  const earlier = messages?.slice(LATEST_SHOWN) ?? [];
  return (
    <section aria-label={text.messages}>
      <h4>{text.messages}</h4>
      {messages ? <Messages messages={messages.slice(0, LATEST_SHOWN)} /> : <p class="hint">{text.messagesFailed}</p>}
      {earlier.length > 0 && (
        <details>
          <summary>{text.earlier(earlier.length)}</summary>
          <Messages messages={earlier} />
        </details>
      )}
    </section>
  );
}

function Messages({ messages }: { messages: ShownMessage[] }): JSX.Element {
  return (
    <ul class="aircraft-messages">
      {messages.map(({ time, timeText, severity, text }, index) => (
        <li key={index}>
          <time class="hint" dateTime={time} title={time && formatDateTime(time, "second")}>
            {timeText}
          </time>{" "}
          <span class={lookOf(severity)}>{strings().severities[severity]}</span> <bdi>{text}</bdi>
        </li>
      ))}
    </ul>
  );
}

function lookOf(severity: ShownMessage["severity"]): string {
  if (severity === "warning") return "warning";
  return TEXT_SEVERITIES.indexOf(severity) < TEXT_SEVERITIES.indexOf("warning") ? "error" : "hint";
}
