import type { JSX } from "preact";

interface Props {
  label: string;
  unit: string;
  text: string;
  hint?: string | undefined;
  placeholder?: string;
  isInvalid: boolean;
  onInput(text: string): void;
}

/** A label, a short field and its unit on one line. */
export function NumberRow({ label, unit, text, hint, placeholder, isInvalid, onInput }: Props): JSX.Element {
  return (
    <label class="number-row" title={hint}>
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        placeholder={placeholder}
        value={text}
        aria-invalid={isInvalid}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <span class="hint">{unit}</span>
    </label>
  );
}
