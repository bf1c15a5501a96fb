// Scenery keeps its place on Earth: it is stored in the stage frame of one anchor, and reprojected by the current one.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { geoPoint } from "#contract/api/geo-schemas.ts";
import { TERRAIN_HEIGHT_M, type Terrain, type Venue, venue } from "#contract/api/venue-schemas.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { placeAreas } from "./areas.ts";

export const PLACED_PARTS = ["models", "groundImage", "terrain", "points", "seats", "rig"] as const;
type Part = (typeof PLACED_PARTS)[number];
export type PlacedParts = { [Name in Part]?: Venue[Name] | undefined };
type SpotCm = { x: number; y: number };

/** If the anchor moves less than this, a new altitude is taken as a correction, and not as a move up or down. */
const SAME_GROUND_M = 5;

export const storedVenue = z.object({
  venue,
  /** The anchor in whose stage frame the venue is stored. */
  anchor: geoPoint.optional(),
  /** The parts that were placed without an anchor, and so stay where they are on stage. */
  untied: z.array(z.enum(PLACED_PARTS)),
  /** Migrated from format 1, and still waiting for its anchor. */
  awaitsTie: z.boolean().optional(),
});
export type StoredVenue = z.infer<typeof storedVenue>;

export function georeferenceVenue(venue: Venue, anchor: GeoPoint | undefined): StoredVenue {
  return { venue, anchor, untied: anchor ? [] : [...PLACED_PARTS] };
}

/** The venue in the stage frame of `to`. */
export function placeVenue(stored: StoredVenue, to: GeoPoint | undefined): Venue {
  const { audienceAreas, waterAreas } = stored.venue;
  return {
    ...placeScenery(stored, to),
    audienceAreas: placeAreas(audienceAreas, to),
    waterAreas: placeAreas(waterAreas, to),
  };
}

function placeScenery({ venue, anchor: from, untied }: StoredVenue, to: GeoPoint | undefined): Venue {
  if (!from || !to || isDeepStrictEqual(from, to)) return venue;
  const [before, after] = [new StageProjection(from), new StageProjection(to)];
  const spot = ({ x, y }: SpotCm): SpotCm => ({
    x: hundredths(after.northM(before.latitude(x / 100)) * 100),
    y: hundredths(after.eastM(before.longitude(y / 100)) * 100),
  });
  // Heights follow the anchor's altitude only while both anchors are on the terrain. Elsewhere the ground is at z = 0.
  const fixedTerrain = untied.includes("terrain") ? null : venue.terrain;
  const isOnTerrain = ({ x, y }: SpotCm): boolean => Math.hypot(x, y) <= (fixedTerrain?.widthM ?? 0) * 100;
  const isRising =
    fixedTerrain &&
    isOnTerrain(fixedTerrain.centreCm) &&
    isOnTerrain(spot(fixedTerrain.centreCm)) &&
    !isSameGround(from, to);
  const riseM = isRising ? from.altitudeM - to.altitudeM : 0;
  const reprojected = <Item extends { positionCm: SpotCm & { z: number } }>(item: Item): Item => ({
    ...item,
    positionCm: { ...spot(item.positionCm), z: hundredths(item.positionCm.z + riseM * 100) },
  });

  const { groundImage, terrain } = venue;
  const moved: Pick<Venue, Part> = {
    models: venue.models.map(reprojected),
    groundImage: groundImage && { ...groundImage, centreCm: spot(groundImage.centreCm) },
    terrain: terrain && {
      ...raised(terrain, terrain.hasTrueHeights ? from.altitudeM - to.altitudeM : riseM),
      centreCm: spot(terrain.centreCm),
    },
    points: venue.points.map(reprojected),
    seats: venue.seats.map(reprojected),
    rig: venue.rig && reprojected(venue.rig),
  };
  return { ...venue, ...moved, ...Object.fromEntries(untied.map((part) => [part, venue[part]])) };
}

/** Stores a corrected altitude of the anchor, so that later moves are measured from it. */
export function correctAltitude(stored: StoredVenue, to: GeoPoint | undefined): StoredVenue {
  const { anchor } = stored;
  if (!anchor || !to || anchor.altitudeM === to.altitudeM || !isSameGround(anchor, to)) return stored;
  const { terrain } = stored.venue;
  const isFixed = terrain?.hasTrueHeights && !stored.untied.includes("terrain");
  const venue = isFixed ? { ...stored.venue, terrain: raised(terrain, anchor.altitudeM - to.altitudeM) } : stored.venue;
  return { ...stored, venue, anchor: { ...anchor, altitudeM: to.altitudeM } };
}

/**
 * Applies a change given in the stage frame of the `latest` anchor. Its parts are georeferenced if there is a `current`
 * one.
 */
export function changeStoredVenue(
  stored: StoredVenue,
  change: { [Name in keyof Venue]?: Venue[Name] | undefined },
  { current, latest }: Record<"current" | "latest", GeoPoint | undefined>,
): StoredVenue {
  const changed = (venue: Venue): Venue => Object.assign({ ...venue }, change);
  if (PLACED_PARTS.every((part) => change[part] === undefined)) return { ...stored, venue: changed(stored.venue) };
  const placed = placeScenery(stored, latest);
  const keepsAPlace = (part: Part): boolean =>
    placesOf(change, part).some(({ placeCm }) =>
      placesOf(placed, part).some((existing) => isDeepStrictEqual(existing.placeCm, placeCm)),
    );
  const untied = PLACED_PARTS.filter((part) => {
    if (change[part] === undefined) return stored.untied.includes(part);
    return !current && (stored.untied.includes(part) || !keepsAPlace(part));
  });
  return { ...stored, venue: changed(placed), anchor: latest ?? stored.anchor, untied };
}

export function hasPlaces(parts: PlacedParts): boolean {
  return PLACED_PARTS.some((part) => placesOf(parts, part).length > 0);
}

/** A part's positions, each with its path in the API's JSON. */
export function placesOf(parts: PlacedParts, part: Part): Array<{ path: Array<string | number>; placeCm: SpotCm }> {
  const value = parts[part];
  if (!value) return [];
  if ("positionCm" in value) return [{ path: [part, "positionCm"], placeCm: value.positionCm }];
  if ("centreCm" in value) return [{ path: [part, "centreCm"], placeCm: value.centreCm }];
  return value.map(({ positionCm }, index) => ({ path: [part, index, "positionCm"], placeCm: positionCm }));
}

function raised(terrain: Terrain, riseM: number): Terrain {
  const [lowM, highM] = [terrain.lowM, terrain.highM].map((heightM) =>
    Math.min(TERRAIN_HEIGHT_M, Math.max(-TERRAIN_HEIGHT_M, hundredths((heightM + riseM) * 100) / 100)),
  );
  return { ...terrain, lowM, highM };
}

function isSameGround(from: GeoPoint, to: GeoPoint): boolean {
  return new StageProjection(from).distanceM(to.latitude, to.longitude) < SAME_GROUND_M;
}

function hundredths(value: number): number {
  // Adding 0 turns −0 into 0.
  return Math.round(value * 100) / 100 + 0;
}
