import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { SEVERITIES } from "#contract/limits/enums.ts";
import { strings as alarmStrings } from "../alarms/strings.ts";
import { NO_VALUE } from "../language/quantities.ts";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { ProblemCard, toneOf } from "./problem-card.tsx";
import { strings } from "./strings.ts";

export const status: Feature = {
  panels: [
    {
      id: "problems",
      dock: "right",
      key: "p",
      icon: "M10 3l8 13.5H2zM10 8.5v3.5M10 14.2v.1",
      title: () => strings().problems,
      Body: ProblemList,
      Badge: ProblemCount,
    },
  ],
};

function useProblemsWorstFirst(): Problem[] | undefined {
  const rank = (problem: Problem): number => (problem.acknowledged ? -1 : SEVERITIES.all.indexOf(problem.severity));
  return useStation().link.status.value?.problems.toSorted((a, b) => rank(b) - rank(a));
}

function ProblemCount(): JSX.Element {
  const problems = useProblemsWorstFirst();
  return (
    <span class={`problem-count ${problems?.[0] ? toneOf(problems[0]) : ""}`}>{problems?.length ?? NO_VALUE}</span>
  );
}

function ProblemList(): JSX.Element {
  const problems = useProblemsWorstFirst();
  const { isSafetySilent } = useStation().link;
  const text = strings();
  const none = isSafetySilent.value ? alarmStrings().silent : text.noProblems;
  return (
    <div class="panel-body">
      {!problems?.length && <p class="hint">{problems ? none : text.problemsUnknown}</p>}
      {problems?.map((problem, index) => (
        <ProblemCard key={`${problem.code} ${index}`} problem={problem} />
      ))}
    </div>
  );
}
