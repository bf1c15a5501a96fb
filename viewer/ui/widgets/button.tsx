import type { ComponentProps, JSX } from "preact";

/** A button with a word on it, which submits no form. */
export function Button({ label, ...props }: ComponentProps<"button"> & { label: string }): JSX.Element {
  return (
    <button {...props} type="button">
      {label}
    </button>
  );
}
