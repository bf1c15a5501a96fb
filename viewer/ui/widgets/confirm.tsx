import type { JSX } from "preact";
import { commonStrings } from "../language/common-strings.ts";
import { Dialog } from "./dialog.tsx";

interface Props {
  question: string;
  consequence: string;
  /** The label of the button that goes ahead. */
  action: string;
  onAnswer(isConfirmed: boolean): void;
}

/** Asks before something that cannot be undone. Cancel has the focus, so a stray Enter does no harm. */
export function Confirm({ question, consequence, action, onAnswer }: Props): JSX.Element {
  const buttons = [
    { label: commonStrings().cancel, look: "raised" },
    { label: action, look: "raised danger", confirms: true },
  ];
  return (
    <Dialog title={question} buttons={buttons} onClose={onAnswer}>
      <p>{consequence}</p>
    </Dialog>
  );
}
