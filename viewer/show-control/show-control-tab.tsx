import type { JSX } from "preact";

export function ShowControlTab(): JSX.Element {
  return <div />;
}
