import type { JSX } from "preact";
import type { Problem } from "../../client/index.ts";
import { SEVERITIES } from "../../lib/api/words.ts";
import { describeProblem } from "../../lib/problems/catalog.ts";
import { IdList } from "../fleet/id-list.tsx";
import { NO_VALUE } from "../language/quantities.ts";
import { language } from "../language/strings.ts";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { Remedies } from "./remedies.tsx";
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
  const rank = (problem: Problem): number => SEVERITIES.all.indexOf(problem.severity);
  return useStation().link.status.value?.problems.toSorted((a, b) => rank(b) - rank(a));
}

function ProblemCount(): JSX.Element {
  const problems = useProblemsWorstFirst();
  return <span class={`problem-count ${problems?.[0]?.severity ?? ""}`}>{problems?.length ?? NO_VALUE}</span>;
}

function ProblemList(): JSX.Element {
  const problems = useProblemsWorstFirst();
  const text = strings();
  return (
    <div class="panel-body">
      {!problems?.length && <p class="hint">{problems ? text.noProblems : text.problemsUnknown}</p>}
      {problems?.map((problem, index) => (
        <article key={`${problem.code} ${index}`} class={`problem ${problem.severity}`}>
          <h3>{text.severities[problem.severity]}</h3>
          <p>{describeProblem(problem, language.value)}</p>
          {problem.droneIds.length > 0 && <IdList ids={problem.droneIds} />}
          <Remedies problem={problem} />
        </article>
      ))}
    </div>
  );
}
