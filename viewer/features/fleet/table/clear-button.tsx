import type { JSX } from "preact";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { strings } from "./strings.ts";

export function ClearButton({ disabled, look }: { disabled?: boolean; look?: "raised" }): JSX.Element {
  const { link } = useSession();
  const text = strings();
  const confirm = { question: text.clearQuestion, consequence: text.clearConsequence };
  return (
    <CommandButton
      label={text.clear}
      needs="clearDrones"
      look={look}
      disabled={disabled}
      confirm={confirm}
      run={() => link.stage.clearDrones()}
    />
  );
}
