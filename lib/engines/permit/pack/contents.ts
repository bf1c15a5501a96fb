// What the files of a permit pack are made from.
import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Volumes } from "#contract/api/permit-schemas.ts";
import type { ShowApproval } from "#contract/api/version-schemas.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Language } from "#contract/messages/define-messages.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import type { Corner } from "#model/fences/polygons.ts";
import type { Area } from "../audience.ts";

export interface Drawing {
  name: string;
  language: Language;
  anchor: GeoPoint;
  volumes: Volumes;
  /** The show's, and then the site's, which have that `origin`. */
  fences: Fence[];
  audienceAreas: Area[];
}

export interface TakeOffPoint extends Corner {
  z: number;
  slot: number;
  name: string;
  /** Null if no aircraft flies this slot. */
  aircraftId: number | null;
  /** Null if the show gives none. */
  headingDeg: number | null;
}

export interface Imagery {
  /** The lowest first. Each is north-up, between its corners on the stage. */
  pictures: Array<{ northWest: Corner; southEast: Corner; dataUrl: string }>;
  attributions: string[];
  /** The names of maps that gave no answer. */
  unreadable: string[];
}

export interface Pack extends Drawing {
  /** The number of the show's version. */
  version: number | undefined;
  approval: ShowApproval | null;
  /** Against every one of `fences`. */
  result: CheckResult;
  showWarnings: CodedMessage[];
  dropZone: DropZone | undefined;
  takeOffPoints: TakeOffPoint[];
  imagery: Imagery;
  createdAt: Date;
}
