// What a show or the live swarm is checked against.

/** A prism on stage. A drone must be inside one of the keep-in fences, if there are any, and outside every keep-out. */
export interface Fence {
  name: string;
  kind: "keepIn" | "keepOut";
  /** The outline, north and east, in either direction. It may be concave, and is closed without repeating a point. */
  pointsCm: Array<{ x: number; y: number }>;
  /** The same points on Earth, if it is tied there. They then decide, and `pointsCm` follows the anchor. */
  pointsGeo?: Array<{ latitude: number; longitude: number }> | undefined;
  /** Null means that it has none. */
  floorM: number | null;
  ceilingM: number | null;
  /** Those of its heights that keep their altitude above sea level, and the anchor's altitude by which they are on stage. */
  aboveSea?: { floorM?: number | undefined; ceilingM?: number | undefined; anchorAltitudeM: number } | undefined;
  /** Heights or shapes of its file that could not be read, as the file gives them. No check passes while there are any. */
  notUnderstood?: string[] | undefined;
  /** It is of the show's own file, and follows the show's placement, not the Earth. */
  movesWithShow?: boolean | undefined;
  /** Only where the site's fences and a show's are in force together. A drone must be inside a keep-in of each. */
  origin?: "site" | "show" | undefined;
}

export interface Limits {
  minDistanceM: number;
  /** A pair may be exempt from the distance limit while one of them is nearer to the ground than this. */
  minNavAltitudeM: number;
  /** Above the ground. Null is 1 m under it, or under the lowest take-off point if that is lower. */
  minAltitudeM: number | null;
  maxAltitudeM: number;
  maxSpeedHorizontalMps: number;
  maxClimbMps: number;
  maxDescentMps: number;
  maxAccelerationMps2: number;
  fences: Fence[];
}

export type NumericLimits = Omit<Limits, "fences">;

export const PRESET_NAMES = ["outdoor", "indoor"] as const;
export const PRESETS: Record<(typeof PRESET_NAMES)[number], NumericLimits> = {
  outdoor: {
    minDistanceM: 3,
    minNavAltitudeM: 2.5,
    minAltitudeM: null,
    maxAltitudeM: 150,
    maxSpeedHorizontalMps: 10,
    maxClimbMps: 2,
    maxDescentMps: 2,
    maxAccelerationMps2: 4,
  },
  indoor: {
    minDistanceM: 0.5,
    minNavAltitudeM: 0.1,
    minAltitudeM: null,
    maxAltitudeM: 6,
    maxSpeedHorizontalMps: 2.5,
    maxClimbMps: 1,
    maxDescentMps: 1,
    maxAccelerationMps2: 4,
  },
};
export const DEFAULT_LIMITS: Limits = { ...PRESETS.outdoor, fences: [] };

/** A preset replaces every number, and then the fields that are given apply. */
export type LimitsChange = { [Name in keyof Limits]?: Limits[Name] | undefined } & {
  preset?: (typeof PRESET_NAMES)[number] | undefined;
};

export function changeLimits(limits: Limits, { preset, ...fields }: LimitsChange = {}): Limits {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return { ...limits, ...(preset && PRESETS[preset]), ...Object.fromEntries(given) };
}

/** The kinds of finding that compare a number with a limit, and so have an extreme and a chart. */
export const MEASURES = ["distance", "altitude", "speed", "climb", "descent", "acceleration"] as const;
export type Measure = (typeof MEASURES)[number];

/** The kinds that a frame can show. In a mask of kinds, bit `n` stands for `LIVE_KINDS[n]`. */
export const LIVE_KINDS = [...MEASURES, "fence", "floor"] as const;
export type LiveKind = (typeof LIVE_KINDS)[number];

export const FINDING_KINDS = [...LIVE_KINDS, "deviation", "dropZone"] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

/** Whether it is a value under the limit that breaks it. */
export function isLowerLimit(kind: FindingKind): boolean {
  return kind === "distance" || kind === "floor";
}

/** How far a value is on the wrong side of its limit; negative on the right side. */
export function excessOf(kind: FindingKind, value: number, limit: number): number {
  return isLowerLimit(kind) ? limit - value : value - limit;
}

/** The limit of each measure. */
export const LIMIT_OF = {
  distance: "minDistanceM",
  altitude: "maxAltitudeM",
  speed: "maxSpeedHorizontalMps",
  climb: "maxClimbMps",
  descent: "maxDescentMps",
  acceleration: "maxAccelerationMps2",
} as const satisfies Record<Measure, keyof NumericLimits>;

/** Acceleration is the second difference of position this far either side. Sampled speed is taken over the same span. */
export const DIFFERENCE_SPAN_S = 0.5;
export const DEFAULT_MAX_DEVIATION_M = 2;
export const FINDING_CAPS = { usual: 1000, most: 100_000, droneIds: 1000 } as const;
