import { type Signal, signal } from "@preact/signals";
import type { Draft } from "#ui/forms/use-form.ts";
import { perSession, type Session } from "../session.ts";

const draftsOf = perSession(() => new Map<string, Signal<Draft>>());

/** A form's draft, kept outside its panel so that neither closing the panel nor an outage loses the input. */
export function keptDraft(session: Session, formName: string): Signal<Draft> {
  const draft = draftsOf(session).get(formName) ?? signal({});
  draftsOf(session).set(formName, draft);
  return draft;
}
