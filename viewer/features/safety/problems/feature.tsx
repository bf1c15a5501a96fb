import type { JSX } from "preact";
import { headlineOf } from "#contract/problems/word-problem.ts";
import type { Feature } from "#scene/feature.ts";
import type { Action } from "#session/layout/action.ts";
import { type Session, useSession } from "#session/session.ts";
import { problemText } from "#ui/language/messages.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { AlarmStrip } from "./alarm-strip.tsx";
import { NoProblems } from "./no-problems.tsx";
import { ProblemCard } from "./problem-card.tsx";
import { problemsOf } from "./problem-state.ts";
import { keyOf, toneOf } from "./standing.ts";
import { strings } from "./strings.ts";

export const problems: Feature = ({ session }) => ({
  // Not lazy: it must open during an outage too.
  panels: { problems: ProblemList },
  badges: { problems: ProblemCount },
  slots: { alarmStrip: [AlarmStrip] },
  actions: () => acknowledgeActions(session),
});

function acknowledgeActions(session: Session): Action[] {
  const waiting = problemsOf(session).list.value.filter(({ acknowledged }) => acknowledged === false);
  return waiting.map((problem) => ({
    label: strings().acknowledge,
    detail: headlineOf(problemText(problem)),
    needs: "acknowledgeProblem",
    run: () => session.link.stage.acknowledgeProblem(problem.code),
  }));
}

function ProblemCount(): JSX.Element {
  const { list, unknown } = problemsOf(useSession());
  const worst = list.value.at(0);
  const count = worst || !unknown.value ? list.value.length : NO_VALUE;
  return <span class={`problem-count ${worst ? toneOf(worst) : ""}`}>{count}</span>;
}

function ProblemList(): JSX.Element {
  const { list, unknown } = problemsOf(useSession());
  const reason = unknown.value;
  const text = strings();
  return (
    <div class="panel-body compact">
      {reason && <p class={reason === "waiting" ? "hint" : "error"}>{text.advice[reason]}</p>}
      {!reason && list.value.length === 0 && <NoProblems text={text.noProblems} />}
      {list.value.map((problem) => (
        <ProblemCard key={keyOf(problem, list.value)} problem={problem} />
      ))}
    </div>
  );
}
