// What a fence file says, before it is placed on the stage.

import type { Fence } from "#contract/limits/safety-limits.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { Position } from "./map-features.ts";

/** `unclear` is a zone whose labels conflict, or only mention a kind. `unrestricted` is a published zone that restricts nothing. */
export type ZoneKind = Fence["kind"] | "unclear" | "unrestricted";

export interface Height {
  metres: number;
  /** The stage's origin counts as the ground. */
  above: "origin" | "ground" | "sea";
  /** It could also be the ground's elevation or the zone's floor, so it is never a keep-out's ceiling. */
  isVague: boolean;
  /** As the file gives it. */
  source: string;
}

export interface ZoneHeights {
  floors: Height[];
  ceilings: Height[];
  /** As the file gives them. */
  notUnderstood: string[];
  /** Heights that are not used. A keep-out is safe without them, and a keep-in is not. */
  unused: string[];
}

export interface Zone {
  name: string;
  /** Unset if the file gives no hint. */
  kind: ZoneKind | undefined;
  /** Read only when asked for, since most zones of a country's file are far away. */
  heights(): ZoneHeights;
  /** Rings are the outline and then its holes. */
  shape: { rings: Position[][] } | { centre: Position; radiusM: number };
}

/** A shape that makes no fence. */
export interface UnusedShape {
  /** Its type and name, as the file gives them. */
  source: string;
  points: Position[];
  /** Set for a pin, which may only be the label of a fence. */
  label?: Pick<Zone, "name" | "kind">;
}

export interface ZoneFile {
  zones: Zone[];
  unusedShapes: UnusedShape[];
  warnings: CodedMessage[];
  /** A ground station's file. It gives latitudes first, and its autopilot may want a drone inside all its keep-ins at once. */
  isOfAutopilot: boolean;
}

export function noHeights(): ZoneHeights {
  return { floors: [], ceilings: [], notUnderstood: [], unused: [] };
}
