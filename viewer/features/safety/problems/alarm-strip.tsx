import "./alarm-strip.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Problem } from "#client/index.ts";
import { headlineOf } from "#contract/problems/word-problem.ts";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { problemText } from "#ui/language/messages.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { useSize } from "#ui/widgets/use-size.ts";
import { AcknowledgeButton } from "./acknowledge-button.tsx";
import { NoProblems } from "./no-problems.tsx";
import { problemsOf } from "./problem-state.ts";
import { keyOf, toneOf, type Unknown } from "./standing.ts";
import { strings } from "./strings.ts";

/** The least width at which an alarm's sentence can be read beside its buttons. */
const ALARM_PX = 560;
/** A problem about more drones than this names them in its card. */
const MOST_NAMED_DRONES = 2;
/** The connection takes a moment to open, and that is no alarm. */
const OPENING_TICKS = 4;

/** A shape for each tone, so that colour is not the only sign. */
const ICONS: Record<string, string> = {
  error: "M7 2.5h6l4.5 4.5v6L13 17.5H7L2.5 13V7zM10 6.5v4.5M10 13.5v.1",
  warning: "M10 3l8 14H2zM10 8.5v4M10 14.7v.1",
  info: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M10 9.5v4M10 6.5v.1",
  acknowledged: "M4 10.5l4 4 8-9",
};

/** One row, which is there whether or not anything stands: the stage never moves for an alarm. */
export function AlarmStrip(): JSX.Element {
  const session = useSession();
  const { link, layout } = session;
  const { list, unknown, open } = problemsOf(session);
  const strip = useRef<HTMLElement>(null);
  const { widthPx } = useSize(strip);
  const isOpening = unknown.value === "offline" && link.tick.value < OPENING_TICKS;
  const reason = isOpening ? "waiting" : unknown.value;
  const blindness = reason === "waiting" ? undefined : reason;
  const places = Math.max(1, Math.floor(widthPx / ALARM_PX));
  // What is unknown takes little room, so only on a phone does it push a problem out.
  const shown = list.value.slice(0, blindness && widthPx < ALARM_PX ? 0 : places);
  const rest = list.value.slice(shown.length);
  const text = strings();
  return (
    <section ref={strip} class="alarm-strip" aria-label={text.alarms}>
      {blindness && <Blindness reason={blindness} />}
      {shown.map((problem) => (
        <Alarm key={keyOf(problem, shown)} problem={problem} />
      ))}
      {rest.length > 0 && (
        <Button label={text.more(rest.length)} class={`rest ${toneOf(rest[0])}`} onClick={() => open(rest[0].code)} />
      )}
      {!blindness &&
        list.value.length === 0 &&
        !layout.panelsHidden.value &&
        (reason ? <p class="hint">{text.unknown.waiting}</p> : <NoProblems text={text.none} />)}
      <Announcement reason={blindness} problem={list.value.find(({ acknowledged }) => !acknowledged)} />
    </section>
  );
}

function Blindness({ reason }: { reason: Unknown }): JSX.Element {
  const { layout } = useSession();
  const text = strings();
  return (
    <div class="alarm error unknown">
      <button
        type="button"
        class="sentence"
        title={text.advice[reason]}
        onClick={() => layout.show(reason === "safetySilent" ? "safety" : "problems")}
      >
        <Icon path={ICONS.error} />
        <span>{text.unknown[reason]}</span>
      </button>
      {reason === "streamFailed" && (
        <Button label={commonStrings().reload} class="raised" onClick={() => location.reload()} />
      )}
    </div>
  );
}

function Alarm({ problem }: { problem: Problem }): JSX.Element {
  const session = useSession();
  const { code, droneIds, acknowledged, severity } = problem;
  const text = strings();
  const tone = toneOf(problem);
  // A drone that is missing from the roll call was never heard, so there is nothing to inspect.
  const namedIds = droneIds.length <= MOST_NAMED_DRONES && code !== "dronesMissing" ? droneIds : [];
  return (
    <div class={`alarm ${tone}`}>
      <button
        type="button"
        class="sentence"
        title={`${acknowledged ? text.acknowledged : text.severities[severity]} · ${problemText(problem)}`}
        onClick={() => problemsOf(session).open(code)}
      >
        <Icon path={ICONS[tone]} />
        <span>{headlineOf(problemText(problem))}</span>
      </button>
      {namedIds.map((id) => (
        <Button
          key={id}
          label={`#${id}`}
          class="drone"
          title={text.inspect(id)}
          onClick={() => session.selection.inspect(id)}
        />
      ))}
      <AcknowledgeButton problem={problem} />
    </div>
  );
}

/** For screen readers. A problem's figures change all the time, so only its severity is spoken. */
function Announcement({ reason, problem }: { reason: Unknown | undefined; problem: Problem | undefined }): JSX.Element {
  const text = strings();
  const severity = reason ? "error" : problem?.severity;
  return (
    <span class="unseen" aria-live="assertive">
      {severity && <span key={reason ?? problem?.code}>{text.announce(text.severities[severity])}</span>}
    </span>
  );
}
