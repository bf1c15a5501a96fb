import type { JSX } from "preact";

export function StationsTab(): JSX.Element {
  return <div />;
}
