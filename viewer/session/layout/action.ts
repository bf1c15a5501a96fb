import type { Need } from "../access/access.ts";

/** Something that the command palette can do. */
export interface Action {
  label: string;
  /** What tells it from others of its name, or what it will do. It is searched too. */
  detail?: string;
  /** The palette says why, if this station may not. */
  needs?: Need;
  /** If it returns a promise, the palette stays open until that settles, and shows a refusal. */
  run(): unknown;
}
