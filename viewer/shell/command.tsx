import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ApiError } from "#client/index.ts";
import { serverText } from "../language/server-text.ts";
import { useWhyNot } from "../people/allowed.tsx";
import type { Need } from "../people/needs.ts";
import { Confirm } from "./confirm.tsx";
import { strings } from "./strings.ts";

export interface Command {
  isRunning: boolean;
  /** Why the last run failed. */
  error: unknown;
  run(work: () => Promise<unknown>): void;
  dismiss(): void;
}

/** Follows a request that changes something. */
export function useCommand(): Command {
  const [state, setState] = useState<Pick<Command, "isRunning" | "error">>({ isRunning: false, error: undefined });
  const run = (work: () => Promise<unknown>): void => {
    if (state.isRunning) return;
    setState({ isRunning: true, error: undefined });
    work().then(
      () => setState({ isRunning: false, error: undefined }),
      (error: unknown) => setState({ isRunning: false, error }),
    );
  };
  return { ...state, run, dismiss: () => setState({ ...state, error: undefined }) };
}

/** The gateway's reason for a refusal. Only a refusal of the request itself promises that nothing changed. */
export function Refusal({ error }: { error: unknown }): JSX.Element | null {
  if (error === undefined) return null;
  return (
    <p class="error" role="alert">
      {wordsFor(error)}
    </p>
  );
}

function wordsFor(error: unknown): string {
  const text = strings();
  if (!(error instanceof ApiError)) return text.noAnswer;
  if (error.status === 412) return text.overtaken;
  const reason = serverText(error.message);
  return error.status < 500 ? text.unchanged(reason) : reason;
}

interface Props {
  label: string;
  /** The tooltip. */
  hint?: string;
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
      <button
        type="button"
        class={look}
        disabled={disabled || !!whyNot}
        title={whyNot ?? hint}
        aria-busy={command.isRunning}
        onClick={() => (confirm ? setAsking(true) : command.run(run))}
      >
        {label}
      </button>
      <Refusal error={command.error} />
      {isAsking && confirm && <Confirm {...confirm} action={label} onAnswer={onAnswer} />}
    </>
  );
}
