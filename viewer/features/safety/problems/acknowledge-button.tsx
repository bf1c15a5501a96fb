import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

/** Its refusal goes when the focus does, since in the strip it hangs over a panel. */
export function AcknowledgeButton({ problem }: { problem: Problem }): JSX.Element | null {
  const { stage } = useSession().link;
  const command = useCommand();
  const whyNot = useWhyNot("acknowledgeProblem");
  if (problem.acknowledged !== false) return null;
  return (
    <>
      <Button
        label={strings().acknowledge}
        class="raised"
        disabled={!!whyNot}
        title={whyNot ?? strings().acknowledgeHint}
        aria-busy={command.isRunning}
        onClick={() => command.run(() => stage.acknowledgeProblem(problem.code))}
        onBlur={command.dismiss}
      />
      <Refusal error={command.error} />
    </>
  );
}
