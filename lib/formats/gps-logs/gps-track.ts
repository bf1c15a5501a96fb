import type { CodedMessage } from "#core/errors/coded-message.ts";

/** The fixes of one flight, in order, with no 0,0 fix and no repeated time. Columns are equally long. */
export interface GpsTrack {
  name: string;
  latitudes: Float64Array;
  longitudes: Float64Array;
  /** Unset if the file gives none. */
  altitudesM: Float64Array | undefined;
  altitudeBase: "seaLevel" | "ground";
  /** From 0, strictly ascending. Unset for an untimed track. */
  timesS: Float64Array | undefined;
  /** How many points the file has, those that were dropped included. */
  pointsInFile: number;
  waypoints: Array<{ name: string; latitude: number; longitude: number; altitudeM: number | undefined }>;
  /** What was assumed or left out. */
  warnings: CodedMessage[];
}
