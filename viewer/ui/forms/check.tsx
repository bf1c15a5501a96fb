import "./setting.css";
import type { JSX } from "preact";

interface Props {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Check({ label, checked, onChange }: Props): JSX.Element {
  return (
    <label class="setting">
      {label}
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
    </label>
  );
}
