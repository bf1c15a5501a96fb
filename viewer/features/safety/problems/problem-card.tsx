import "./problems.css";
import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { describeProblem } from "#contract/problems/describe-problem.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { language } from "#ui/language/strings.ts";
import { strings } from "./strings.ts";

export function ProblemCard({ problem }: { problem: Problem }): JSX.Element {
  const { stage } = useSession().link;
  const text = strings();
  return (
    <article class={`problem ${toneOf(problem)}`}>
      <h3>
        {text.severities[problem.severity]}
        {problem.acknowledged && ` · ${text.acknowledged}`}
      </h3>
      <p>{describeProblem(problem, language.value)}</p>
      {problem.droneIds.length > 0 && <IdList ids={problem.droneIds} />}
      <div class="chips">
        {problem.acknowledged === false && (
          <CommandButton
            look="primary"
            label={text.acknowledge}
            needs="acknowledgeProblem"
            run={() => stage.acknowledgeProblem(problem.code)}
          />
        )}
        <Slot name="problemRemedies" props={{ problem }} />
      </div>
    </article>
  );
}

/** The class that colours it. */
export function toneOf({ severity, acknowledged }: Problem): string {
  return acknowledged ? "acknowledged" : severity;
}
