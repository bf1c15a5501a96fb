import { signal, untracked } from "@preact/signals";
import { perSession, type Session } from "#session/session.ts";
import { StoredEntry } from "#session/settings/stored-entry.ts";
import { parseIds } from "#ui/language/id-ranges.ts";

/** As they were typed. */
type Fields = Record<"ids" | "from" | "to" | "notes", string>;

/** The form of one recording's incident report. It is stored in the browser at each change. */
class IncidentDraft {
  readonly fields = signal<Fields>({ ids: "", from: "", to: "", notes: "" });
  readonly stored: StoredEntry;

  constructor(recordingId: string) {
    const key = `swarmstage.incident.${recordingId}`;
    this.stored = new StoredEntry(key);
    this.#read();
    // Otherwise a second tab would write its older notes over these.
    addEventListener("storage", (event) => event.key === key && this.#read());
  }

  change(change: Partial<Fields>): void {
    this.fields.value = { ...this.fields.peek(), ...change };
    this.stored.writeFields(this.fields.peek());
  }

  addDrone(id: number): void {
    const ids = this.fields.peek().ids.trim();
    if (!parseIds(ids)?.includes(id)) this.change({ ids: ids ? `${ids}, ${id}` : `${id}` });
  }

  #read(): void {
    const stored = this.stored.readFields() ?? {};
    const textOf = (name: keyof Fields): string => (typeof stored[name] === "string" ? stored[name] : "");
    this.fields.value = { ids: textOf("ids"), from: textOf("from"), to: textOf("to"), notes: textOf("notes") };
  }
}

const draftsOf = perSession(() => new Map<string, IncidentDraft>());

export function draftOf(session: Session, recordingId: string): IncidentDraft {
  const draft = draftsOf(session).get(recordingId) ?? untracked(() => new IncidentDraft(recordingId));
  draftsOf(session).set(recordingId, draft);
  return draft;
}
