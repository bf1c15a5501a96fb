import "./problems.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "#client/index.ts";
import { IdList } from "#session/controls/id-list.tsx";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { problemText } from "#ui/language/messages.ts";
import { AcknowledgeButton } from "./acknowledge-button.tsx";
import { problemsOf } from "./problem-state.ts";
import { toneOf } from "./standing.ts";
import { strings } from "./strings.ts";

/** So that the ids leave room for the buttons, in a narrow dock. */
const MOST_ID_RUNS = 6;

export function ProblemCard({ problem }: { problem: Problem }): JSX.Element {
  const session = useSession();
  const { wantedCode } = problemsOf(session);
  const card = useRef<HTMLElement>(null);
  const isWanted = wantedCode.value === problem.code;
  useLayoutEffect(() => {
    if (!isWanted) return;
    card.current?.focus();
    wantedCode.value = undefined;
  }, [isWanted, wantedCode]);
  const text = strings();
  return (
    <article ref={card} class={`problem ${toneOf(problem)}`} tabIndex={-1}>
      <p>
        <strong>
          {text.severities[problem.severity]}
          {problem.acknowledged && ` · ${text.acknowledged}`}
        </strong>{" "}
        <span>{problemText(problem)}</span>
      </p>
      <div class="chips">
        <AcknowledgeButton problem={problem} />
        {problem.droneIds.length > 0 && (
          <IdList ids={problem.droneIds} mostRuns={MOST_ID_RUNS} onOpen={() => session.review.close()} />
        )}
        <Slot name="problemRemedies" props={{ problem }} />
      </div>
    </article>
  );
}
