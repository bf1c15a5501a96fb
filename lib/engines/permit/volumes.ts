import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Footprint, PermitInputs, Volumes, VolumesRequest } from "#contract/api/permit-schemas.ts";
import { ANNEX_DEFAULTS, SORA_EDITION } from "#contract/limits/permit-inputs.ts";
import type { Fence } from "#contract/limits/safety-limits.ts";
import { type AirframeName, STILL_AIR } from "#contract/limits/simulation-conditions.ts";
import { permitMessages } from "#contract/messages/permit.ts";
import { warningFields } from "#contract/messages/warnings.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { Outline } from "#model/fences/outline.ts";
import type { Polygon } from "#model/fences/polygons.ts";
import { earthPlaceOf, type Motion, movePolygon } from "#model/shows/placement.ts";
import type { HeightField } from "#model/terrain/height-field.ts";
import { AIRFRAMES } from "../simulation/airframes.ts";
import { type Area, audienceDistances } from "./audience.ts";
import { degreesOf, grownOnEarth, ringOf } from "./earth-polygons.ts";
import { contingencyWidthM, LEAST_DIMENSIONS, LEAST_SPEED_MPS, roundedUp, soraSizes } from "./sora.ts";

/** Of keys in single precision, so that a show designed at 5 m/s does not count as 5.01. */
const SPEED_NOISE_MPS = 0.001;
const FENCE_MARGIN_M = 5;
/** An autopilot has room for some 70, its keep-outs included. */
const FENCE_CORNERS = 32;

export interface PlacedFlight {
  footprint: Footprint;
  motion: Motion;
  anchor: GeoPoint;
  given: VolumesRequest;
  audienceAreas: Area[];
  dropZone: DropZone | undefined;
  terrain: HeightField | undefined;
}

/** A show's flight geography, contingency volume, ground risk buffer and geofence, and what speaks against them. */
export function volumesOf(flight: PlacedFlight): Volumes {
  const { footprint, motion, anchor, given, dropZone } = flight;
  const stage = new StageProjection(anchor);
  const hull = movePolygon(footprint.hullCm, motion);
  const speedMps = roundedUp(Math.max(footprint.topSpeedMps - SPEED_NOISE_MPS, 0));
  const level = inputsBesideHeight(given, speedMps, dropZone?.conditions.airframe);
  const leastM = LEAST_DIMENSIONS * level.dimensionM;
  const flightGeography = grownOnEarth(hull, Math.max(leastM - leastWidthCm(hull) / CM_PER_M, 0) / 2, stage);
  const contingencyVolume = grownOnEarth(flightGeography, contingencyWidthM(level), stage);

  // A drone may fall from anywhere in the contingency volume, so ground that drops away under it counts.
  const ground = groundUnder(contingencyVolume, flight.terrain);
  const raisedM = motion.shiftCm[2] / CM_PER_M;
  const groundM = Math.min(ground.lowestM, footprint.lowestStartM + raisedM);
  const topM = footprint.topM + raisedM;
  const flown = { speedMps, heightM: roundedUp(topM - groundM) };
  const inputs = { ...level, heightM: given.heightM ?? Math.max(flown.heightM, roundedUp(leastM)) };
  const sizes = soraSizes(inputs);
  const groundRiskBuffer = grownOnEarth(contingencyVolume, sizes.bufferWidthM, stage);
  const outlinesCm = { flightGeography, contingencyVolume, groundRiskBuffer };
  const geometryOf = (polygon: Polygon) => ({ type: "Polygon" as const, coordinates: [ringOf(polygon, stage)] });
  // At the contingency volume's top, a fence would act too late.
  const headroomM = Math.max(groundM + sizes.contingencyTopM - topM, 0);
  const ceilingM = roundedUp(topM + Math.min(inputs.fenceMarginM, headroomM / 2));

  const volumes = {
    ...sizes,
    flightGeography: geometryOf(flightGeography),
    contingencyVolume: geometryOf(contingencyVolume),
    groundRiskBuffer: geometryOf(groundRiskBuffer),
    ...{ edition: SORA_EDITION, inputs, given, flown, groundM, outlinesCm },
    place: earthPlaceOf(motion, anchor),
    pilotToEdgeM: inputs.pilot ? farthestM(inputs.pilot, contingencyVolume, stage) : null,
    fence: geofenceAround(hull, inputs.fenceMarginM, ceilingM, stage),
    audience: audienceDistances(flight.audienceAreas, outlinesCm, dropZone),
  };
  const notes = [
    flight.audienceAreas.length === 0 && permitMessages.permitAudienceUnknown(),
    !dropZone && permitMessages.permitDropZoneUnknown(),
    given.dimensionM === undefined && permitMessages.permitDimensionAssumed({ dimensionM: inputs.dimensionM }),
    !ground.isKnown && permitMessages.permitGroundFlat(),
  ];
  return { ...volumes, findings: findingsIn(volumes, footprint), ...warningFields(notes.filter((note) => !!note)) };
}

function inputsBesideHeight(
  given: VolumesRequest,
  flownMps: number,
  airframe: AirframeName = STILL_AIR.airframe,
): Omit<PermitInputs, "heightM"> {
  const dimensionM = given.dimensionM ?? 2 * AIRFRAMES[airframe].radiusM;
  const defaults: Omit<PermitInputs, "heightM"> = {
    ...{ ...ANNEX_DEFAULTS, dimensionM, buffer: "oneToOne", fenceMarginM: FENCE_MARGIN_M },
    speedMps: Math.max(flownMps, LEAST_SPEED_MPS),
  };
  return Object.assign(defaults, given);
}

function findingsIn(volumes: Omit<Volumes, "findings" | "warnings" | "notes">, footprint: Footprint): CodedMessage[] {
  const { inputs, flown, contingencyWidthM: mostM, lineOfSightM: sightM, pilotToEdgeM: farM } = volumes;
  const { speedMps, heightM } = inputs;
  const leastM = roundedUp(LEAST_DIMENSIONS * inputs.dimensionM);
  return [
    ...volumes.audience.flatMap(({ name, toFlightM, isInBuffer, isInDropZone }) => [
      isInBuffer && permitMessages.audienceInBuffer({ name, distanceM: toFlightM }),
      isInDropZone && permitMessages.audienceInDropZone({ name }),
    ]),
    speedMps < flown.speedMps && permitMessages.permitSpeedTooLow({ givenMps: speedMps, flownMps: flown.speedMps }),
    heightM < flown.heightM && permitMessages.permitHeightTooLow({ givenM: heightM, flownM: flown.heightM }),
    speedMps < LEAST_SPEED_MPS && permitMessages.permitSpeedUnrealistic({ leastMps: LEAST_SPEED_MPS }),
    heightM < leastM && permitMessages.permitGeographyTooLow({ leastM }),
    footprint.hasJumps && permitMessages.permitShowJumps(),
    inputs.fenceMarginM >= mostM && permitMessages.permitFenceTooWide({ mostM }),
    farM !== null && farM > sightM && permitMessages.permitOutOfSight({ farM, sightM }),
  ].filter((finding) => !!finding);
}

function geofenceAround(hull: Polygon, marginM: number, ceilingM: number, stage: StageProjection): Fence {
  const pointsCm = grownOnEarth(hull, marginM, stage, FENCE_CORNERS);
  return {
    ...{ name: "Geofence", kind: "keepIn", pointsCm },
    pointsGeo: pointsCm.map((corner) => degreesOf(corner, stage)),
    ...{ floorM: null, ceilingM },
  };
}

/** The lowest ground at the hull's corners and at every point of the terrain within it. */
function groundUnder(hull: Polygon, terrain: HeightField | undefined): { lowestM: number; isKnown: boolean } {
  if (!terrain) return { lowestM: 0, isKnown: false };
  const outline = new Outline(hull);
  let lowestCm = Math.min(...hull.map(({ x, y }) => terrain.heightCm(x, y)));
  for (let row = 0; row < terrain.map.rows; row++) {
    for (let column = 0; column < terrain.map.columns; column++) {
      const { x, y, z } = terrain.pointCm(column, row);
      if (z >= lowestCm || outline.isKnownBetween(x, y, 0, Number.POSITIVE_INFINITY)) continue;
      if (outline.signedDistanceCm(x, y) <= 0) lowestCm = z;
    }
  }
  return { lowestM: lowestCm / CM_PER_M, isKnown: hull.every(({ x, y }) => terrain.knows(x, y)) };
}

/** A convex polygon is narrowest across one of its sides. */
function leastWidthCm(hull: Polygon): number {
  const widthsCm = hull.map((from, index) => {
    const to = hull[(index + 1) % hull.length];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return Math.max(...hull.map(({ x, y }) => Math.abs((x - from.x) * dy - (y - from.y) * dx))) / Math.hypot(dx, dy);
  });
  return Math.min(...widthsCm);
}

function farthestM(from: NonNullable<PermitInputs["pilot"]>, polygon: Polygon, stage: StageProjection): number {
  const [northM, eastM] = [stage.northM(from.latitude), stage.eastM(from.longitude)];
  return Math.ceil(Math.max(...polygon.map(({ x, y }) => Math.hypot(x / CM_PER_M - northM, y / CM_PER_M - eastM))));
}
