import type { FunctionComponent } from "preact";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import type { ViewParts } from "../stations/views.ts";

export type Dock = "left" | "right";

/** A panel gets a button in the top bar and a key. A dock shows one panel at a time. */
export interface Panel {
  id: string;
  dock: Dock;
  key: string;
  /** An SVG path on a 20 × 20 grid, drawn as an outline. */
  icon: string;
  title(): string;
  Body: FunctionComponent;
  /** Shown in its button, beside the icon. */
  Badge?: FunctionComponent;
}

export interface Shortcut {
  /** Values of `KeyboardEvent.key`, letters in lower case. */
  keys: string[];
  /** Holding the key runs it again and again. */
  repeats?: boolean;
  /** It borrows its keys from their usual shortcuts while this holds, and does nothing otherwise. */
  when?(station: Station): boolean;
  label(): string;
  /** `key` is the index in `keys` of the one that was pressed. */
  run(station: Station, key: number): void;
}

/** What one folder adds to the console. List it in `features.ts`. */
export interface Feature {
  layers?(station: Station): StageLayer[];
  /** Its parts of a view, which links, pushes and followers then carry. */
  view?(station: Station): ViewParts;
  /** Runs once, when every feature's layers and parts are in place. */
  start?(station: Station): void;
  panels?: Panel[];
  shortcuts?: Shortcut[];
  /** Drawn over the part of the stage that the docks leave free. */
  Overlay?: FunctionComponent;
  /** Drawn in the top bar, before the right dock's buttons. */
  Control?: FunctionComponent;
  /** Drawn even while the panels are hidden. It places itself: a dialog, or the grid's `bottom` area. */
  Fixture?: FunctionComponent;
}
