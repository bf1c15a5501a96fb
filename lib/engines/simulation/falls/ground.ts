import type { HeightField } from "#model/terrain/height-field.ts";
import type { Solids } from "./solids.ts";

/** What a drone can land on, in metres on the stage: x north, y east, z up. */
export interface Ground {
  /** Flat at zero if unset. */
  terrain?: HeightField;
  /** Unset without models. */
  solids?: Solids;
}

export const FLAT_GROUND: Ground = {};

/** The terrain's height in metres. Models do not count. */
export function heightAt({ terrain }: Ground, xM: number, yM: number): number {
  return terrain ? terrain.heightCm(xM * 100, yM * 100) / 100 : 0;
}
