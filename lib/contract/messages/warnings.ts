import type { CodedMessage } from "#core/errors/coded-message.ts";
import { messageFromWire } from "./from-wire.ts";
import { generalMessages } from "./general.ts";

/** Warnings as answers, bus messages and files carry them: each as a sentence and as a note, in the same order. */
export interface WarningFields {
  warnings: string[];
  notes: CodedMessage[];
}

export function warningFields(notes: readonly CodedMessage[]): WarningFields {
  return { warnings: notes.map(({ detail }) => detail), notes: [...notes] };
}

interface CarriedWarnings {
  warnings?: readonly string[] | undefined;
  notes?: ReadonlyArray<Parameters<typeof messageFromWire>[0]> | undefined;
}

/** The reverse of `warningFields`. Released versions and other programs give only sentences. */
export function codedWarnings({ warnings = [], notes = [] }: CarriedWarnings): CodedMessage[] {
  return notes.length > 0 ? notes.map(messageFromWire) : warnings.map((text) => generalMessages.text({ text }));
}

export function distinctWarnings(warnings: Iterable<CodedMessage>): CodedMessage[] {
  const byKey = Array.from(warnings, (warning) => [JSON.stringify([warning.code, warning.params]), warning] as const);
  return [...new Map(byKey).values()];
}
