import type { JSX } from "preact";

export function TilesetForm(): JSX.Element {
  return <div />;
}
