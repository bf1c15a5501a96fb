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
  /** A double click counts as one, as it does on a toggle. */
  actsOnce?: boolean;
  onClick(): void;
}

export function IconButton(props: Props): JSX.Element {
  const { icon, label, keyCap, look, pressed, disabled, needs, actsOnce, onClick } = props;
  const whyNot = useWhyNot(needs);
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={pressed}
      data-acts-once={actsOnce}
      title={whyNot ?? (keyCap ? `${label} (${keyCap})` : label)}
      disabled={disabled || !!whyNot}
      onClick={onClick}
    >
      <Icon path={icon} />
    </button>
  );
}
