import type { JSX } from "preact";
import type { LightingSource } from "#scene/lighting/lighting-note.ts";
import { strings } from "./strings.ts";

export function LightingNote({ note }: { note: LightingSource }): JSX.Element {
  return <p class="stage-note surface">{strings().notes[note]}</p>;
}
