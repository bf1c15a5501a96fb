// The inputs of a show's SORA volumes, for the API, the console and the permit document alike.

export const SORA_EDITION = "JARUS SORA 2.5, Annex A, section A.5 (JAR-DEL-SRM-SORA-A-2.5, 13 May 2024)";
export const BUFFER_METHODS = ["oneToOne", "ballistic", "parachute"] as const;
export const PARACHUTE_INPUTS = ["parachuteOpeningS", "parachuteDescentMps", "windMps"] as const;
/** From the inside out. */
export const VOLUME_NAMES = ["flightGeography", "contingencyVolume", "groundRiskBuffer"] as const;
export type VolumeName = (typeof VOLUME_NAMES)[number];

/** The Annex asks for green, yellow and red. */
export const VOLUME_COLORS: Record<VolumeName, string> = {
  flightGeography: "#00c000",
  contingencyVolume: "#ffe000",
  groundRiskBuffer: "#ff0000",
};

/** `symbol` is its name in the formulas. */
export const PERMIT_NUMBERS = {
  speedMps: { symbol: "V", unit: "m/s", min: 0, max: 200 },
  dimensionM: { symbol: "CD", unit: "m", min: 0.01, max: 40 },
  heightM: { symbol: "H_FG", unit: "m", min: 0, max: 10_000 },
  gnssErrorM: { symbol: "S_GNSS", unit: "m", min: 0, max: 100 },
  positionErrorM: { symbol: "S_Pos", unit: "m", min: 0, max: 100 },
  mapErrorM: { symbol: "S_K", unit: "m", min: 0, max: 100 },
  reactionS: { symbol: "t", unit: "s", min: 0, max: 60 },
  stoppingPitchDeg: { symbol: "θ", unit: "°", min: 1, max: 45 },
  altitudeErrorM: { symbol: "H_AM", unit: "m", min: 0, max: 100 },
  parachuteOpeningS: { symbol: "t_P", unit: "s", min: 0, max: 60 },
  parachuteDescentMps: { symbol: "V_z", unit: "m/s", min: 0.5, max: 50 },
  windMps: { symbol: "V_wind", unit: "m/s", min: 3, max: 50 },
  visibilityM: { symbol: "GV", unit: "m", min: 1, max: 5000 },
  fenceMarginM: { symbol: "", unit: "m", min: 0, max: 1000 },
} as const;
export type PermitNumber = keyof typeof PERMIT_NUMBERS;

export const ANNEX_DEFAULTS = {
  ...{ gnssErrorM: 3, positionErrorM: 3, mapErrorM: 1, reactionS: 1 },
  ...{ stoppingPitchDeg: 45, altitudeErrorM: 1, visibilityM: 5000 },
};

/** The numbers that a method of sizing the buffer uses, in the order in which they are shown. */
export function numbersFor(buffer: (typeof BUFFER_METHODS)[number]): PermitNumber[] {
  const names = Object.keys(PERMIT_NUMBERS) as PermitNumber[];
  return names.filter((name) => buffer === "parachute" || !PARACHUTE_INPUTS.some((each) => each === name));
}
