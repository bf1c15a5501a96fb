import type { JSX } from "preact";

export function LiveTab(): JSX.Element {
  return <div />;
}
