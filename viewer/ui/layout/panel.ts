import type { FunctionComponent } from "preact";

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

export type PanelRef = Pick<Panel, "id" | "dock">;

// The panels that other features open.
export const FLEET = { id: "fleet", dock: "left" } as const;

export const INSPECTOR = { id: "inspector", dock: "right" } as const;

export const LIBRARY = { id: "shows", dock: "left" } as const;
