import type { HeightField } from "#model/terrain/height-field.ts";
import type { TransferableShow } from "../curve-store/transferable-show.ts";

/** The large inputs of a check or a drop zone, which are loaded only on a cache miss. */
export interface FlightData {
  /** Unset for a recording. */
  transferable: TransferableShow | undefined;
  /** Null where there is no terrain, and undefined if it could not be read. */
  field: Pick<HeightField, "map" | "terrain"> | null | undefined;
}
