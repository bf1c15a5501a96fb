import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

interface Props {
  label: string;
  value: number;
  save(value: number): Promise<unknown>;
}

/** One number that the system holds. It follows the system's until something is typed. */
export function NumberForm({ label, value, save }: Props): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const [isUnreadable, setUnreadable] = useState(false);
  const command = useCommand();
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (draft === undefined) return;
    const typed = numberFromText(draft);
    setUnreadable(Number.isNaN(typed));
    if (!Number.isNaN(typed)) command.run(() => save(typed).then(() => setDraft(undefined)));
  };
  return (
    <form class="inline-form" onSubmit={onSubmit}>
      <TextField label={label} example="" value={draft ?? `${Number(value.toFixed(3))}`} onInput={setDraft} />
      <button type="submit" class="raised" disabled={draft === undefined} aria-busy={command.isRunning}>
        {text.set}
      </button>
      {isUnreadable && (
        <p class="error" role="alert">
          {text.badNumber}
        </p>
      )}
      <Refusal error={command.error} />
    </form>
  );
}
