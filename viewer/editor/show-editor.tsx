import type { JSX } from "preact";

export function ShowEditor(): JSX.Element {
  return <div class="show-editor" />;
}
