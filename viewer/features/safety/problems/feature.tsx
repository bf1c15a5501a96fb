import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { SEVERITIES } from "#contract/limits/api-enums.ts";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { strings as alarmStrings } from "../alarms/strings.ts";
import { ProblemCard, toneOf } from "./problem-card.tsx";
import { strings } from "./strings.ts";

export const problems: Feature = () => ({
  // Not lazy: it must open during an outage too.
  panels: { problems: ProblemList },
  badges: { problems: ProblemCount },
});

function useProblemsWorstFirst(): Problem[] | undefined {
  const rank = (problem: Problem): number => (problem.acknowledged ? -1 : SEVERITIES.all.indexOf(problem.severity));
  return useSession().link.status.value?.problems.toSorted((a, b) => rank(b) - rank(a));
}

function ProblemCount(): JSX.Element {
  const list = useProblemsWorstFirst();
  return <span class={`problem-count ${list?.[0] ? toneOf(list[0]) : ""}`}>{list?.length ?? NO_VALUE}</span>;
}

function ProblemList(): JSX.Element {
  const list = useProblemsWorstFirst();
  const { isSafetySilent } = useSession().link;
  const text = strings();
  const none = isSafetySilent.value ? alarmStrings().silent : text.noProblems;
  return (
    <div class="panel-body">
      {!list?.length && <p class="hint">{list ? none : text.problemsUnknown}</p>}
      {list?.map((problem, index) => (
        <ProblemCard key={`${problem.code} ${index}`} problem={problem} />
      ))}
    </div>
  );
}
