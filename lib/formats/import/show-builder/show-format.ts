import type { GeoLocation } from "#contract/api/geo-schemas.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { ShowStaging } from "#contract/api/staging-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { FileSet } from "#formats/files/file-set.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { FileEffect } from "./file-effects.ts";

export type Keys = Pick<PackBuilder, "addKey">;

/** Adds one drone's keys, ordered by curve and then by time. Two keys at one time are a jump, and the later wins. */
export type AddKeys = (keys: Keys) => void;

/** Where a format's reader puts what it reads. Drones are added one by one, so a large show need never be in memory whole. */
export interface ShowBuilder {
  options: ImportOptions;
  /**
   * Adds the next drone. `addKeys` is called at once, on a section that is already begun, and gives stage centimetres
   * (north, east, up). Throws an `ImportError` beyond the limits on drones, keys, times and values. `ownId` is the id
   * that our own export gave it, which it keeps unless `firstId` is given or the ids do not ascend.
   */
  addDrone(name: string | undefined, addKeys: AddKeys, ownId?: number): Promise<void>;
  /** The pyro of the drone that was added last. */
  addEffects(effects: FileEffect[]): void;
  /** Something that was assumed or left out. Repeats are listed once. */
  warn(warning: CodedMessage): void;
  /** Something left out that bears on safety, so that the show's check cannot pass. Repeats are listed once. */
  omit(omission: Omission): void;
  /** From 0 to 1. */
  progress(share: number): void;
}

/** A file's contents other than its drones. */
export interface ShowHeader {
  name?: string;
  cues?: CurveShow["cues"];
  /** The compass bearing of the file's north axis. It becomes the placement's, and is not in the keys. */
  bearingDeg?: number;
  /** Where the designer meant it to fly. It is proposed to the user, not applied. */
  location?: GeoLocation;
  /** By the API's names: `minDistanceM`, `maxAltitudeM`, ... */
  limits?: Record<string, number>;
  /** In the show's own frame, like its keys. */
  fences?: Fence[];
  /** The audio's time 0 is at show time `offsetS`. */
  audio?: { filename: string; bytes: Uint8Array; offsetS: number };
  /** All but its pyro, which comes with the drones. */
  staging?: ShowStaging;
}

/** One format of other software's that becomes a show of curves. */
export interface ShowFormat {
  /** For people: `Skybrush CSV`. */
  name: string;
  /** The show ends with its last trajectory, even if light keys continue. */
  endsWithFlight?: boolean;
  /** By content, from the entries' first bytes. A file that is of this format but broken is still recognised. */
  recognises(fileSet: FileSet): Promise<boolean>;
  read(fileSet: FileSet, builder: ShowBuilder): Promise<ShowHeader>;
}
