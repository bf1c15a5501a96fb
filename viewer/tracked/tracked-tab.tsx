import type { JSX } from "preact";

export function TrackedTab(): JSX.Element {
  return <div />;
}
