import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { strings } from "./strings.ts";

interface Props {
  /** The show that holds the name. */
  show: ShowSummary;
  name: string;
  /** `seen` is the show as it was when the form opened or was last refused. Its revision detects concurrent changes. */
  save(name: string, seen: ShowSummary): Promise<unknown>;
  onClose(): void;
}

export function RenameForm({ show, name, save, onClose }: Props): JSX.Element {
  const [typed, setTyped] = useState(name);
  const [opened] = useState(show);
  const wasRefused = useRef(false);
  const input = useRef<HTMLInputElement>(null);
  const command = useCommand();
  useLayoutEffect(() => input.current?.select(), []);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const seen = wasRefused.current ? show : opened;
    wasRefused.current = true;
    command.run(() => save(typed, seen).then(onClose));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    onClose();
  };
  return (
    <form class="rename-form" onSubmit={onSubmit}>
      <input
        ref={input}
        type="text"
        required
        autocomplete="off"
        maxLength={SHOW_LIMITS.nameLength}
        aria-label={strings().name}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <button type="submit" class="raised">
        {commonStrings().save}
      </button>
      <button type="button" onClick={onClose}>
        {commonStrings().cancel}
      </button>
      <Refusal error={command.error} />
    </form>
  );
}
