import type { FunctionComponent } from "preact";
import type { Action } from "#session/layout/action.ts";
import type { PanelId } from "#session/layout/panels.ts";
import type { Shortcut } from "#session/layout/shortcut.ts";
import type { Session } from "#session/session.ts";
import type { Slots } from "#session/slots/slots.tsx";
import type { ViewParts } from "#session/views/views.ts";
import type { Scene } from "./scene.ts";
import type { SceneLayer } from "./viewport/viewport.ts";

/** A part of the console. It is called once, in the order of `app/features.ts`. */
export type Feature = (given: { session: Session; scene: Scene }) => Contributions;

export interface Contributions {
  layers?: SceneLayer[];
  /** The content of its panels. All but the smallest are `lazy`, so a workspace's code loads when it is opened. */
  panels?: Partial<Record<PanelId, FunctionComponent>>;
  /** Shown in a panel's button, after its name. */
  badges?: Partial<Record<PanelId, FunctionComponent>>;
  shortcuts?: Shortcut[];
  /** What the palette offers just now, besides the shortcuts. What is hard to undo opens its form or its question. */
  actions?(): Action[];
  slots?: Slots;
  /** Its parts of a view, which links, pushes and followers then carry. */
  viewParts?: ViewParts;
  /** Runs once, when every feature's layers and view parts are in place. */
  start?(): void;
}
