// A zone of a file as fences on the stage.

import type { Fence } from "#contract/limits/safety-limits.ts";
import { fenceFileMessages } from "#contract/messages/fence-files.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { EQUATOR_RADIUS_M, StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M, RADIANS_PER_DEGREE } from "#core/geo/units.ts";
import { circleCornersM } from "#model/fences/circle.ts";
import { Outline } from "#model/fences/outline.ts";
import type { Position } from "./map-features.ts";
import { isSamePlace } from "./map-zones.ts";
import type { Height, Zone, ZoneHeights } from "./zone.ts";

type Kind = Fence["kind"];

/** The fence, and then a keep-out for each hole in a keep-in. */
export function fencesOf(
  zone: Zone,
  kind: Kind,
  stage: StageProjection,
  warn: (warning: CodedMessage) => void,
): Fence[] {
  const [outer, ...holes] = ringsOf(zone, kind);
  const { notUnderstood, ...heights } = heightsOn(stage, zone.heights(), kind, warn);
  if (heights.ceilingM === null && outer.some(([, , heightM]) => heightM)) {
    warn(fenceFileMessages.fencePointHeightsUnused());
  }
  const { name } = zone;
  const fence = {
    name,
    kind,
    ...outlineOf(outer, stage),
    ...heights,
    ...(notUnderstood.length > 0 && { notUnderstood }),
  };
  if (kind === "keepIn") {
    return [fence, ...holes.map((hole): Fence => ({ name, kind: "keepOut", ...outlineOf(hole, stage), ...heights }))];
  }
  if (holes.length > 0) warn(fenceFileMessages.fenceHolesFilled());
  return [fence];
}

/** From the anchor, and negative if it holds the anchor. */
export function distanceCm({ shape }: Zone, stage: StageProjection): number {
  if ("centre" in shape) {
    const { x, y } = pointOn(stage, shape.centre);
    return Math.hypot(x, y) - shape.radiusM * CM_PER_M;
  }
  const pointsCm = shape.rings[0].map((point) => pointOn(stage, point));
  return pointsCm.length > 0 ? new Outline(pointsCm).signedDistanceCm(0, 0) : 0;
}

export function areaM2({ shape }: Zone, stage: StageProjection): number {
  if ("centre" in shape) return Math.PI * shape.radiusM ** 2;
  const pointsCm = shape.rings[0].map((point) => pointOn(stage, point));
  const twiceCm2 = pointsCm.reduce((sum, { x, y }, index) => {
    const next = pointsCm[(index + 1) % pointsCm.length];
    return sum + x * next.y - y * next.x;
  }, 0);
  return Math.abs(twiceCm2) / 2 / CM_PER_M ** 2;
}

function ringsOf({ shape }: Zone, kind: Kind): Position[][] {
  if ("rings" in shape) return shape.rings;
  const [longitude, latitude] = shape.centre;
  const local = new StageProjection({ latitude, longitude, altitudeM: 0 });
  const [northMPerDegree, eastMPerDegree] = [local.northM(latitude + 1), local.eastM(longitude + 1)];
  // Meridians converge, which would put a circle of 5 km out by 2 m.
  const bendPerM = Math.tan(latitude * RADIANS_PER_DEGREE) / EQUATOR_RADIUS_M;
  return [
    circleCornersM(shape.radiusM, kind).map(([northM, eastM]) => [
      longitude + (eastM * (1 + northM * bendPerM)) / eastMPerDegree,
      latitude + (northM - (eastM * eastM * bendPerM) / 2) / northMPerDegree,
    ]),
  ];
}

function outlineOf(ring: Position[], stage: StageProjection): Required<Pick<Fence, "pointsCm" | "pointsGeo">> {
  const corners = ring.filter((point, index) => !isSamePlace(point, ring[(index + 1) % ring.length]));
  return {
    pointsCm: corners.map((corner) => pointOn(stage, corner)),
    pointsGeo: corners.map(([longitude, latitude]) => ({
      latitude,
      longitude: Math.abs(longitude) > 180 ? longitude - 360 * Math.round(longitude / 360) : longitude,
    })),
  };
}

export function pointOn(stage: StageProjection, [longitude, latitude]: Position): Fence["pointsCm"][number] {
  // Adding 0 turns −0 into 0.
  const wholeCm = (metres: number): number => Math.round(metres * CM_PER_M) + 0;
  return { x: wholeCm(stage.northM(latitude)), y: wholeCm(stage.eastM(longitude)) };
}

/** Of several floors or ceilings, the one that leaves drones the least room counts. */
function heightsOn(
  stage: StageProjection,
  zone: ZoneHeights,
  kind: Kind,
  warn: (warning: CodedMessage) => void,
): Pick<Fence, "floorM" | "ceilingM" | "aboveSea"> & { notUnderstood: string[] } {
  const isKeepIn = kind === "keepIn";
  const notUnderstood = [...zone.notUnderstood, ...(isKeepIn ? zone.unused : [])];
  let aboveSea: Fence["aboveSea"];
  function choose(side: "floorM" | "ceilingM", heights: Height[], isLowerSafe: boolean): number | null {
    const usable = heights.filter(({ isVague }) => isKeepIn || !isVague);
    if (usable.length === 0) {
      notUnderstood.push(...heights.map(({ source }) => source));
      return null;
    }
    // An anchor that was given no altitude is at 0, and the site is most likely higher.
    for (const { above, metres, source } of usable) {
      if (above !== "sea" || stage.anchor.altitudeM !== 0 || !isLowerSafe || metres <= 0) continue;
      notUnderstood.push(source);
      warn(fenceFileMessages.fenceNeedsAnchorAltitude());
    }
    const metres = usable.map((height) => (height.above === "sea" ? stage.upM(height.metres) : height.metres));
    const chosenM = isLowerSafe ? Math.min(...metres) : Math.max(...metres);
    const chosen = usable[metres.indexOf(chosenM)];
    if (chosen.above === "sea")
      aboveSea = { ...aboveSea, [side]: chosen.metres, anchorAltitudeM: stage.anchor.altitudeM };
    return Math.round(chosenM * 1e6) / 1e6;
  }
  // A floor at ground level means no floor, since the ground may be lower than the stage.
  const isGround = ({ above, metres }: Height): boolean => above === "ground" && metres === 0;
  const floorM = zone.floors.some(isGround) ? null : choose("floorM", zone.floors, !isKeepIn);
  const ceilingM = choose("ceilingM", zone.ceilings, isKeepIn);
  return { floorM, ceilingM, ...(aboveSea && { aboveSea }), notUnderstood };
}
