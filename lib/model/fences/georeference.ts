// Fences keep their place on Earth: `pointsGeo` decides, and `pointsCm` follows the anchor.

import type { Fence } from "#contract/limits/safety-limits.ts";
import { fenceFileMessages } from "#contract/messages/fence-files.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { withHeightsAbove } from "./sea-heights.ts";

type PointCm = Fence["pointsCm"][number];
type PointGeo = NonNullable<Fence["pointsGeo"]>[number];

/** `pointsCm` is rounded to 1 cm, and `pointsGeo` to about 0.01 cm. */
const SAME_PLACE_CM = 0.52;
const DEGREE_DECIMALS = 9;

/** Earlier anchors and fences. They tell an edit of `pointsCm` from a stale copy that a client sends back. */
interface FenceHistory {
  /** Newest first. */
  anchors: readonly GeoPoint[];
  fences: readonly Fence[];
}

/** Projects georeferenced fences into the stage frame. Without an anchor, one that lacks `pointsCm` is a 409. */
export function placeFences(fences: readonly Fence[], anchor: GeoPoint | undefined): Fence[] {
  const stage = anchor && new StageProjection(anchor);
  return fences.map((fence) => {
    if (!fence.pointsGeo) return fence;
    if (!stage) {
      if (fence.pointsCm.length > 0) return fence;
      throw new RequestFailure(409, fenceFileMessages.fenceGeoNeedsAnchor());
    }
    const pointsCm = stageFromEarth(fence.pointsGeo, stage).map((exact, index) => {
      const given = fence.pointsCm.at(index);
      // Adding 0 turns −0 into 0.
      return given && isSamePlace(given, exact) ? given : { x: Math.round(exact.x) + 0, y: Math.round(exact.y) + 0 };
    });
    const placed = { ...fence, pointsCm };
    // An anchor that was given no altitude is at 0, which tells nothing of the site's.
    return stage.anchor.altitudeM === 0 ? placed : withHeightsAbove(placed, stage.anchor.altitudeM);
  });
}

/** Georeferences fences by the anchor, if there is one, and then places them by it. */
export function georeferenceFences(fences: readonly Fence[], anchor: GeoPoint | undefined): Fence[] {
  return placeFences(acceptFences(fences, anchor, { anchors: [], fences: [] }), anchor);
}

/**
 * Georeferences fences for storing. Where `pointsCm` and `pointsGeo` disagree, the one that was edited wins. If
 * neither was, the anchor has moved, and `pointsGeo` wins.
 */
function acceptFences(fences: readonly Fence[], anchor: GeoPoint | undefined, history: FenceHistory): Fence[] {
  const stages = [...(anchor ? [anchor] : []), ...history.anchors].map((each) => new StageProjection(each));
  return fences.map(({ pointsGeo, ...stageFence }) => {
    const { pointsCm } = stageFence;
    if (stageFence.movesWithShow && pointsCm.length > 0) return stageFence;
    if (!pointsGeo) return anchor ? georeferenced(stageFence, stages[0]) : stageFence;
    const given = { ...stageFence, pointsGeo };
    if (pointsCm.length === 0) return placeFences([given], anchor)[0];

    const sameOnEarth = history.fences.filter((earlier) => isSameOutline(earlier.pointsGeo, pointsGeo));
    const isAsStored = sameOnEarth.some((earlier) => isSameOutline(earlier.pointsCm, pointsCm));
    if (isAsStored || stages.some((stage) => agrees(pointsCm, pointsGeo, stage))) return given;

    const { stage, shared } = frameOf(pointsCm, pointsGeo, stages);
    const isAnswered = (earlier: Fence): boolean =>
      stages.some((each) => earlier.pointsGeo && agrees(pointsCm, earlier.pointsGeo, each));
    const isEditedOnStage = sameOnEarth.length > 0 || (shared > 0 && !history.fences.some(isAnswered));
    if (!isEditedOnStage) return given;
    return stage ? georeferenced(stageFence, stage, pointsGeo) : stageFence;
  });
}

/** Adds `pointsGeo`. A corner that has not moved keeps its exact degrees from `before`. */
function georeferenced(fence: Fence, stage: StageProjection, before: readonly PointGeo[] = []): Fence {
  const beforeCm = stageFromEarth(before, stage);
  const rounded = (degrees: number): number => Number(degrees.toFixed(DEGREE_DECIMALS)) + 0;
  const pointsGeo = fence.pointsCm.map(
    (point) =>
      before[beforeCm.findIndex((exact) => isSamePlace(point, exact))] ?? {
        latitude: rounded(stage.latitude(point.x / 100)),
        longitude: rounded(stage.longitude(point.y / 100)),
      },
  );
  if (pointsGeo.some(({ latitude }) => Math.abs(latitude) > 90)) {
    throw new RequestFailure(400, fenceFileMessages.fenceCornerOffEarth());
  }
  return { ...fence, pointsGeo };
}

/** The stage frame in which most corners are unedited, and how many. It is the first unless another has more. */
function frameOf(
  pointsCm: readonly PointCm[],
  pointsGeo: readonly PointGeo[],
  stages: readonly StageProjection[],
): { stage: StageProjection | undefined; shared: number } {
  let best = { stage: stages.at(0), shared: 0 };
  for (const stage of stages) {
    const exact = stageFromEarth(pointsGeo, stage);
    // Counted from both ends, since a corner may have been added or removed in between.
    const isAt = (point: PointCm, index: number): boolean => exact[index] && isSamePlace(point, exact[index]);
    const extra = pointsCm.length - exact.length;
    const shared = pointsCm.filter((point, index) => isAt(point, index) || isAt(point, index - extra)).length;
    if (shared > best.shared) best = { stage, shared };
  }
  return best;
}

function agrees(pointsCm: readonly PointCm[], pointsGeo: readonly PointGeo[], stage: StageProjection): boolean {
  if (pointsCm.length !== pointsGeo.length) return false;
  if (!isSamePlace(pointsCm[0], stageFromEarth(pointsGeo.slice(0, 1), stage)[0])) return false;
  return stageFromEarth(pointsGeo, stage).every((exact, index) => isSamePlace(pointsCm[index], exact));
}

function stageFromEarth(pointsGeo: readonly PointGeo[], stage: StageProjection): PointCm[] {
  // East is measured from the first corner, or a fence opposite the anchor would be stretched round the world.
  return pointsGeo.map(({ latitude, longitude }) => ({
    x: stage.northM(latitude) * 100,
    y:
      (stage.eastM(pointsGeo[0].longitude) + stage.eastM(stage.anchor.longitude + longitude - pointsGeo[0].longitude)) *
      100,
  }));
}

function isSamePlace(a: PointCm, b: PointCm): boolean {
  return Math.abs(a.x - b.x) <= SAME_PLACE_CM && Math.abs(a.y - b.y) <= SAME_PLACE_CM;
}

function isSameOutline<Point extends PointCm | PointGeo>(
  a: readonly Point[] | undefined,
  b: readonly Point[],
): boolean {
  return a?.length === b.length && a.every((point, index) => JSON.stringify(point) === JSON.stringify(b[index]));
}

const MOST_REPLACED = 200;

/** Georeferences the fences of each change. It remembers replaced ones, since a client may edit a stale copy. */
export class FenceGeoreferencer {
  #replaced: Fence[] = [];

  /** `anchors` are those that earlier answers were placed by, newest first. */
  accept(given: Fence[], held: Fence[], anchor: GeoPoint | undefined, anchors: readonly GeoPoint[]): Fence[] {
    const fences = [...held.filter(({ pointsGeo }) => pointsGeo), ...this.#replaced];
    const accepted = acceptFences(given, anchor, { anchors, fences });
    this.#replaced = fences.slice(0, MOST_REPLACED);
    return accepted;
  }
}
