import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  example: string;
  /** What is wrong with the value. */
  complaint?: string | false;
  onInput(value: string): void;
}

export function TextField({ label, value, example, complaint, onInput }: Props): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        placeholder={example}
        value={value}
        aria-invalid={!!complaint}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {complaint && (
        <p class="error" role="alert">
          {complaint}
        </p>
      )}
    </div>
  );
}
