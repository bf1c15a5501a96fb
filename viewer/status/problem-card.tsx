import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { describeProblem } from "#contract/problems/catalog.ts";
import { IdList } from "../fleet/id-list.tsx";
import { serverText } from "../language/server-text.ts";
import { language } from "../language/strings.ts";
import { Remedies } from "./remedies.tsx";
import { strings } from "./strings.ts";

export function ProblemCard({ problem }: { problem: Problem }): JSX.Element {
  const text = strings();
  const { reason } = problem.params;
  const params = reason ? { ...problem.params, reason: serverText(reason) } : problem.params;
  return (
    <article class={`problem ${toneOf(problem)}`}>
      <h3>
        {text.severities[problem.severity]}
        {problem.acknowledged && ` · ${text.acknowledged}`}
      </h3>
      <p>{describeProblem({ ...problem, params }, language.value)}</p>
      {problem.droneIds.length > 0 && <IdList ids={problem.droneIds} />}
      <Remedies problem={problem} />
    </article>
  );
}

/** The class that colours it. */
export function toneOf({ severity, acknowledged }: Problem): string {
  return acknowledged ? "acknowledged" : severity;
}
