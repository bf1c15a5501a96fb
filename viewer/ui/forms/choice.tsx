import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  options: T[];
  value: T;
  nameOf(option: T): string;
  onChange(option: T): void;
}

/** A labelled menu. Its options may be any values, and are told apart by identity. */
export function Choice<T>({ label, options, value, nameOf, onChange }: Props<T>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex])}>
        {options.map((option, index) => (
          <option key={index} selected={option === value}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </div>
  );
}
