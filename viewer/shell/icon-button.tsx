import type { JSX } from "preact";
import { Icon } from "./icon.tsx";

interface Props {
  icon: string;
  label: string;
  /** As it is printed on the key. */
  keyCap?: string;
  look?: "primary";
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, keyCap, look, pressed, disabled, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={pressed}
      title={keyCap ? `${label} (${keyCap})` : label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon path={icon} />
    </button>
  );
}
