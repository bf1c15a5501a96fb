import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { perSession, type Session, useSession } from "#session/session.ts";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { strings } from "./strings.ts";

/** While the question is open, what takes its answer. */
const answererOf = perSession(() => signal<((isConfirmed: boolean) => void) | undefined>());

/** What the Clear drones button does, for the palette. */
export async function askToClear(session: Session): Promise<void> {
  const answerer = answererOf(session);
  const isConfirmed = await new Promise<boolean>((answer) => (answerer.value = answer));
  answerer.value = undefined;
  if (isConfirmed) await session.link.stage.clearDrones();
}

export function ClearQuestion(): JSX.Element | null {
  const answer = answererOf(useSession()).value;
  const { clear, clearQuestion, clearConsequence } = strings();
  if (!answer) return null;
  return <Confirm question={clearQuestion} consequence={clearConsequence} action={clear} onAnswer={answer} />;
}
