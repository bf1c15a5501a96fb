// How each part of a show's staging follows the show.

import type { ShowStaging, Staged, StagingPart } from "#contract/api/staging-schemas.ts";
import { convertedPins } from "../cameras/pins.ts";
import { convertedTrack, trackOfFile, trackWithFile } from "../cameras/track.ts";
import { convertedPyro, pyroOfFile, pyroWithFile } from "../pyro/effects.ts";
import { type Conversion, renumbering } from "../shows/conversion.ts";

interface StagingRules<Value> {
  converted(value: Value, conversion: Conversion): Value;
  /** For a part that a version's file brings. Any other is common to all versions, and a new file's is not taken. */
  versions?: {
    /** What is put away with a version when another is loaded. */
    ofFile(value: Value): Value;
    /** `brought` is a new file's, or what was put away with a restored version. */
    withFile(kept: Value | undefined, brought: Value | undefined): Value;
  };
}

export const STAGING_RULES: { [Part in StagingPart]: StagingRules<Staged<Part>> } = {
  cameras: { converted: convertedTrack, versions: { ofFile: trackOfFile, withFile: trackWithFile } },
  // It has neither drones nor places. Its levels are in a file of their own, which a bake makes anew.
  dmxTake: { converted: (take) => take },
  director: { converted: (director) => director },
  pins: { converted: ({ pins }, { droneIdOf }) => ({ pins: convertedPins(pins, droneIdOf) }) },
  pyro: { converted: convertedPyro, versions: { ofFile: pyroOfFile, withFile: pyroWithFile } },
};

export const STAGING_PARTS = Object.keys(STAGING_RULES) as StagingPart[];

/** Calls `valueFor` for every part, and keeps what it gives. */
export function stagingOf(valueFor: <Part extends StagingPart>(part: Part) => Staged<Part> | undefined): ShowStaging {
  return Object.fromEntries(STAGING_PARTS.map((part) => [part, valueFor(part)]).filter(([, value]) => value));
}

export function convertedStaging(staging: ShowStaging, conversion: Conversion): ShowStaging {
  return stagingOf((part) => {
    const value = staging[part];
    return value && STAGING_RULES[part].converted(value, conversion);
  });
}

export function shiftStaging(staging: ShowStaging, shift: number): ShowStaging {
  return shift === 0 ? staging : convertedStaging(staging, renumbering(shift));
}
