import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "#client/index.ts";
import { commonStrings } from "../language/common-strings.ts";
import { errorText } from "../language/messages.ts";

export interface Command {
  isRunning: boolean;
  /** Why the last run failed. */
  error: unknown;
  run(work: () => Promise<unknown>): void;
  dismiss(): void;
}

/** The state of a request that changes something. */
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
  return { ...state, run, dismiss: () => setState((latest) => ({ ...latest, error: undefined })) };
}

/** Shows why a request failed, and scrolls its panel to say so. Only a 4xx guarantees that nothing changed. */
export function Refusal({ error }: { error: unknown }): JSX.Element | null {
  const element = useRef<HTMLParagraphElement>(null);
  const text = error !== undefined && refusalText(error);
  useLayoutEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [text]);
  return text ? (
    <p ref={element} class="error" role="alert">
      {text}
    </p>
  ) : null;
}

function refusalText(error: unknown): string {
  const text = commonStrings();
  if (!(error instanceof ApiError)) return text.noAnswer;
  const reason = errorText(error);
  return error.status < 500 ? text.unchanged(reason) : reason;
}
