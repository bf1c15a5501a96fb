import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Option extends string> {
  label: string;
  options: readonly Option[];
  names: Record<Option, string>;
  value: Option;
  onChange(value: Option): void;
}

export function OptionRow<Option extends string>(props: Props<Option>): JSX.Element {
  const { label, options, names, value, onChange } = props;
  const id = useId();
  return (
    <div class="option-row">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(options[event.currentTarget.selectedIndex])}>
        {options.map((option) => (
          <option key={option} value={option}>
            {names[option]}
          </option>
        ))}
      </select>
    </div>
  );
}
