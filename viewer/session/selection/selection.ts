import { type ReadonlySignal, signal } from "@preact/signals";
import type { Layout } from "../layout/layout.ts";

/** Keys that another feature asks the editor to select: one drone's, over a stretch of time. */
export interface WantedKeys {
  showId: string;
  droneId: number;
  startS: number;
  endS: number;
  /** The curve to show is the height. Otherwise it is the axis along which the drone moves most. */
  isHeight: boolean;
}

/** Drones that have something in common, which the stage and the tiles point out. */
export interface Highlight {
  /** Tells the control that began it from others. */
  key: string;
  label(): string;
  /** Ascending. They may change while it lasts, and are undefined while they are not known. */
  ids: ReadonlySignal<readonly number[] | undefined>;
}

/** The drones that the user has picked out: one by its id, and any number by a search or a highlight. */
export class Selection {
  readonly id = signal<number | undefined>();
  /** The text in the fleet table's search box. */
  readonly query = signal("");
  readonly highlight = signal<Highlight | undefined>();
  /** Set until the editor has taken it up. */
  readonly wantedKeys = signal<WantedKeys | undefined>();
  readonly #layout: Layout;
  #opensInspector = true;

  constructor(layout: Layout) {
    this.#layout = layout;
  }

  /** Selects a drone and opens the inspector. With no id, deselects and closes it. */
  inspect(id: number | undefined): void {
    this.id.value = id;
    if (id === undefined) this.#layout.close("inspector");
    else if (this.#opensInspector) this.#layout.show("inspector");
  }

  /** Opens the fleet table with a search. */
  search(query: string): void {
    this.query.value = query;
    this.#layout.show("fleet");
  }

  /** Opens the editor with these keys selected. */
  editKeys(keys: WantedKeys): void {
    this.wantedKeys.value = keys;
    this.openEditor();
  }

  openEditor(): void {
    this.#layout.enter("design");
    this.#layout.setTimelineOpen(true);
  }

  /** Keeps the inspector from replacing a form that acts on the selected drone, until the returned function is called. */
  suppressInspector(): () => void {
    this.#opensInspector = false;
    return () => (this.#opensInspector = true);
  }
}
