import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import type { Need } from "../access/access.ts";
import { useWhyNot } from "./allowed.tsx";

interface Props {
  label: string;
  /** The tooltip. */
  hint?: string | undefined;
  look?: "raised" | "primary" | undefined;
  disabled?: boolean | undefined;
  /** While this station may not do such a thing, the button is disabled and says why. */
  needs?: Need | undefined;
  /** Asks this first. */
  confirm?: { question: string; consequence: string } | undefined;
  run(): Promise<unknown>;
}

export function CommandButton({ label, hint, look, disabled, needs, confirm, run }: Props): JSX.Element {
  const command = useCommand();
  const whyNot = useWhyNot(needs);
  const [isAsking, setAsking] = useState(false);
  const onAnswer = (isConfirmed: boolean): void => {
    setAsking(false);
    if (isConfirmed) command.run(run);
  };
  return (
    <>
      <Button
        label={label}
        class={look}
        disabled={disabled || !!whyNot}
        title={whyNot ?? hint}
        aria-busy={command.isRunning}
        onClick={() => (confirm ? setAsking(true) : command.run(run))}
      />
      <Refusal error={command.error} />
      {isAsking && confirm && <Confirm {...confirm} action={label} onAnswer={onAnswer} />}
    </>
  );
}
