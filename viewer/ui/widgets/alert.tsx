import type { JSX } from "preact";

/** A message that screen readers announce. Without a text there is no element. */
export function Alert({
  text,
  look = "error",
}: {
  text: string | false | undefined;
  look?: string;
}): JSX.Element | null {
  return text ? (
    <p class={look} role="alert">
      {text}
    </p>
  ) : null;
}
