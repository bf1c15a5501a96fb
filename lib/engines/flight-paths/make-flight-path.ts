// From a GPS track to a one-drone show: the steps in their order.

import { fittedName } from "#contract/api/fitted-name.ts";
import { anchorIn, FLIGHT_PATH_DEFAULTS } from "#contract/api/flight-path-options.ts";
import { FLIGHT_PATH_LIMITS, type RouteOptions, type RouteSummary } from "#contract/api/flight-path-schemas.ts";
import type { ShowExtras } from "#contract/api/import-schemas.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { flightPathMessages } from "#contract/messages/flight-paths.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import type { GpsTrack } from "#formats/gps-logs/gps-track.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { HeightField } from "#model/terrain/height-field.ts";
import { aboveTerrain } from "./above-terrain.ts";
import { attitudeKeys, steadyCurvatures } from "./attitude.ts";
import { atConstantSpeed } from "./constant-speed.ts";
import { sectionOf } from "./curve-keys.ts";
import { gapWarnings, kalmanSmooth, movingAverage } from "./denoise.ts";
import { checkPieceCount, FlightPathError } from "./flight-path-error.ts";
import { countOf, distance, type Path, pointAt } from "./path.ts";
import { type Piece, startTimesOf } from "./piece.ts";
import { departureM, pathLengthM, playedPath, waypointCues } from "./played-path.ts";
import { withinLimits } from "./rate-limits.ts";
import { simplify } from "./simplify.ts";
import { refineSpline, SAME_PLACE_M, splineLeg, straightLeg } from "./spline.ts";
import { stagePathOf } from "./stage-path.ts";

const DENOISE = { none: (path: Path): Path => path, average: movingAverage, kalman: kalmanSmooth };

export interface FlightPath {
  show: CurveShow & Pick<ShowExtras, "location" | "placement">;
  summary: RouteSummary;
  before: Path;
  after: Path;
}

/** Throws a `FlightPathError` if the track cannot be flown so. Without `ground`, the terrain is level with the origin. */
export function makeFlightPath(track: GpsTrack, options: RouteOptions = {}, ground?: HeightField): FlightPath {
  const {
    denoise = FLIGHT_PATH_DEFAULTS.denoise,
    attitude = FLIGHT_PATH_DEFAULTS.attitude,
    speedMps,
    aboveTerrainM,
  } = options;
  const { maxClimbMps: climb = Infinity, maxTurnDegPerS: turn = Infinity } = options;
  const local = stagePathOf(track, options.anchor === undefined ? undefined : anchorIn(options.anchor));
  if (!local.timesS && speedMps === undefined) {
    throw new FlightPathError(flightPathMessages.flightPathNeedsSpeed(), "speedMps");
  }
  const warnings = [...track.warnings, ...(local.timesS ? gapWarnings(local.timesS) : [])];
  const hasGround = aboveTerrainM !== undefined || anchorIn(options.anchor ?? "")?.altitudeM !== undefined;
  // A log begins on the ground, but a mission's first waypoint is in the air.
  if (!local.timesS && !hasGround && track.altitudeBase === "seaLevel" && track.altitudesM?.[0]) {
    warnings.push(flightPathMessages.flightPathStartsAtZero());
  }

  let original: Path = local;
  let path = DENOISE[denoise](local);
  if (aboveTerrainM !== undefined) {
    const lifted = aboveTerrain(path, ground, aboveTerrainM);
    original = path === local ? lifted : aboveTerrain(local, ground, aboveTerrainM);
    path = lifted;
    if (!ground) warnings.push(flightPathMessages.flightPathNoTerrain());
    else if (lifted.leavesTerrain) warnings.push(flightPathMessages.flightPathLeavesTerrain());
  }

  const { kept, legs } = legsOf(speedMps === undefined ? path : { ...path, timesS: undefined }, options);
  const flight = speedMps === undefined ? legs : atConstantSpeed(legs, speedMps);
  if (flight.length === 0) throw new FlightPathError(flightPathMessages.flightPathStationary());
  const { flightPathGiveSpeed, flightPathRaiseSpeed } = flightPathMessages;
  checkDuration(flight, speedMps === undefined ? flightPathGiveSpeed() : flightPathRaiseSpeed());
  const isLimited = Number.isFinite(Math.min(climb, turn));
  const { pieces, stretches } = isLimited ? withinLimits(flight, { climb, turn }) : { pieces: flight, stretches: [] };
  const durationS = checkDuration(pieces, flightPathMessages.flightPathRaiseLimits());

  const section = sectionOf(pieces, attitude ? attitudeKeys(pieces, steadyCurvatures(path.pointsM, kept), turn) : []);
  const played = playedPath(section, pieces);
  if (local.waypoints.length > SHOW_LIMITS.cues)
    warnings.push(flightPathMessages.flightPathTooManyWaypoints({ most: SHOW_LIMITS.cues }));
  const waypoints = local.waypoints
    .slice(0, SHOW_LIMITS.cues)
    .map((waypoint) => (aboveTerrainM === undefined ? waypoint : { ...waypoint, hasHeight: false }));
  const warn = (warning: CodedMessage): void => void (warnings.includes(warning) || warnings.push(warning));
  const name = fittedName(track.name, warn) ?? "Route";
  const longest = stretches.toSorted((a, b) => b.endS - b.startS - (a.endS - a.startS));
  return {
    show: {
      name,
      cues: waypointCues(waypoints, played, warn),
      tracks: [{ name: "Route", sections: [section] }],
      location: local.origin,
    },
    summary: {
      name,
      pointsInFile: track.pointsInFile,
      pointsBefore: countOf(local),
      pointsAfter: kept.length,
      lengthM: pathLengthM(played),
      durationS,
      largestDepartureM: departureM(original, played),
      origin: local.origin,
      limitedCount: stretches.length,
      limited: longest.slice(0, FLIGHT_PATH_LIMITS.listedStretches).sort((a, b) => a.startS - b.startS),
      ...warningFields(warnings),
    },
    before: local,
    after: played,
  };
}

function legsOf(path: Path, options: RouteOptions): { kept: readonly number[]; legs: Piece[] } {
  const { toleranceM = FLIGHT_PATH_DEFAULTS.toleranceM, spline = FLIGHT_PATH_DEFAULTS.spline } = options;
  const simplified = toleranceM > 0 ? simplify(path, toleranceM) : distinctPoints(path);
  const kept = spline && toleranceM > 0 ? refineSpline(path, simplified, toleranceM) : simplified;
  checkPieceCount(kept.length);
  return { kept, legs: kept.slice(1).map((_, leg) => (spline ? splineLeg : straightLeg)(path, kept, leg)) };
}

/** Drops consecutive duplicates of an untimed path, which would put a kink in the spline. */
function distinctPoints(path: Path): number[] {
  const kept = [0];
  for (let index = 1; index < countOf(path); index++) {
    const stepM = distance(pointAt(path.pointsM, kept[kept.length - 1]), pointAt(path.pointsM, index));
    if (path.timesS || stepM > SAME_PLACE_M) kept.push(index);
  }
  return kept;
}

function checkDuration(pieces: Piece[], remedy: CodedMessage): number {
  const durationS = startTimesOf(pieces)[pieces.length];
  if (durationS <= SHOW_LIMITS.durationS) return durationS;
  const [hours, mostHours] = [(durationS / 3600).toFixed(1), SHOW_LIMITS.durationS / 3600];
  throw new FlightPathError(flightPathMessages.flightPathTooLong({ hours, mostHours, remedy }));
}
