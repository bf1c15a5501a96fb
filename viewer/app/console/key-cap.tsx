import type { JSX } from "preact";
import { commonStrings } from "#ui/language/common-strings.ts";

const KEY_CAPS: Partial<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
  Escape: "Esc",
};

/** One of a shortcut's keys, as it is printed on a keyboard. */
export function KeyCap({ name }: { name: string }): JSX.Element {
  const cap = name === " " ? commonStrings().space : KEY_CAPS[name];
  return <kbd>{cap ?? name.replace(/\b[a-z]$/, (letter) => letter.toUpperCase())}</kbd>;
}
