import type { JSX } from "preact";
import { Icon } from "#ui/widgets/icon.tsx";
import type { Need } from "../access/access.ts";
import { useWhyNot } from "./allowed.tsx";

interface Props {
  icon: string;
  label: string;
  /** As it is printed on the key. */
  keyCap?: string;
  look?: "primary";
  pressed?: boolean;
  disabled?: boolean;
  needs?: Need;
  onClick(): void;
}

export function IconButton({ icon, label, keyCap, look, pressed, disabled, needs, onClick }: Props): JSX.Element {
  const whyNot = useWhyNot(needs);
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={pressed}
      title={whyNot ?? (keyCap ? `${label} (${keyCap})` : label)}
      disabled={disabled || !!whyNot}
      onClick={onClick}
    >
      <Icon path={icon} />
    </button>
  );
}
