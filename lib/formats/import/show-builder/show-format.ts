import type { GeoLocation } from "#contract/api/geo-schemas.ts";
import type { ImportOptions } from "#contract/api/import-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Omission } from "#contract/unchecked/omissions.ts";
import type { FileSet } from "#formats/files/file-set.ts";
import type { PackBuilder } from "#model/curves/pack-builder.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";

/** Gives one drone's curves by index, each by time. Two keys at one time are a jump, and the later wins. */
export type AddKeys = (keys: Pick<PackBuilder, "addKey">) => void;

/** What a reader is handed. Drones go out one by one, so a large show need never be in memory whole. */
export interface ShowBuilder {
  options: ImportOptions;
  /**
   * Adds the next drone. `addKeys` is called at once, on a section that is already begun, and gives stage centimetres
   * (north, east, up). Throws an `ImportError` beyond the limits on drones, keys, times and values. `ownId` is the id
   * that our own export gave it, which it keeps unless `firstId` is given or the ids do not ascend.
   */
  addDrone(name: string | undefined, addKeys: AddKeys, ownId?: number): Promise<void>;
  /** Something that was assumed or left out. The same text twice is listed once. */
  warn(text: string): void;
  /** Something left out that bears on safety, so that the show's check cannot pass. The same twice is listed once. */
  omit(omission: Omission): void;
  /** From 0 to 1. */
  progress(share: number): void;
}

/** What a file says besides its drones. */
export interface ShowHeader {
  name?: string;
  cues?: CurveShow["cues"];
  /** The compass bearing of the file's north axis. It becomes the placement's, and is not in the keys. */
  bearingDeg?: number;
  /** Where the designer meant it to fly. It is offered, not applied. */
  location?: GeoLocation;
  /** By the API's names: `minDistanceM`, `maxAltitudeM`, ... */
  limits?: Record<string, number>;
  /** In the show's own frame, like its keys. */
  fences?: Fence[];
  /** The audio's time 0 is at show time `offsetS`. */
  audio?: { filename: string; bytes: Uint8Array; offsetS: number };
}

/** One format of other software's that becomes a show of curves. */
export interface ShowFormat {
  /** For people: `Skybrush CSV`. */
  name: string;
  /** Its lights may go on after the show has ended. */
  endsWithFlight?: boolean;
  /** By content, from the entries' first bytes. A file that is of this format but broken is still recognised. */
  recognises(fileSet: FileSet): Promise<boolean>;
  read(fileSet: FileSet, builder: ShowBuilder): Promise<ShowHeader>;
}
