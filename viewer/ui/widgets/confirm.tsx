import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { commonStrings } from "../language/common-strings.ts";

interface Props {
  question: string;
  consequence: string;
  /** The label of the button that goes ahead. */
  action: string;
  onAnswer(isConfirmed: boolean): void;
}

/** Asks before something that cannot be undone. Cancel has the focus, so a stray Enter does no harm. */
export function Confirm({ question, consequence, action, onAnswer }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="surface"
      aria-label={question}
      onClose={(event) => onAnswer(event.currentTarget.returnValue === "yes")}
    >
      <h2>{question}</h2>
      <p>{consequence}</p>
      <form method="dialog" class="actions">
        <button type="submit" class="raised">
          {commonStrings().cancel}
        </button>
        <button type="submit" class="raised danger" value="yes">
          {action}
        </button>
      </form>
    </dialog>
  );
}
