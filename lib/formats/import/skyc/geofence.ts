// A Skybrush show's own geofence. Its points are x and y in the show's axes, in metres.

import { z } from "zod";
import { FENCE_LIMITS, fence as fenceSchema } from "#contract/api/limit-schemas.ts";
import { DEFAULT_LIMITS, type Fence } from "#contract/limits/safety-limits.ts";
import { skycMessages } from "#contract/messages/skyc-import.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { circleCornersM } from "#model/fences/circle.ts";
import { STAGE_SIGNS } from "../show-builder/drone-files.ts";
import type { ShowBuilder, ShowHeader } from "../show-builder/show-format.ts";
import type { JsonNode } from "./json-node.ts";

const NAME = "Geofence";
/** Members that set no bound. */
const OTHER_MEMBERS = ["version", "enabled", "action", "rallyPoints"];
const heightM = z.number().min(-10_000).max(100_000);
const NUMBERS = { minAltitude: heightM, maxAltitude: heightM, maxDistance: z.number().min(0.1).max(90_000) };
const points = z.array(z.array(z.number()).min(2));

type Ring = Fence["pointsCm"];

export interface Geofence {
  polygons: Array<Pick<Fence, "kind" | "pointsCm">>;
  /** In metres. `maxDistance` is horizontal, from each drone's own take-off point. */
  numbers: Partial<Record<keyof typeof NUMBERS, number>>;
}

/** A circle on the ground that holds every take-off point. */
export interface Homes {
  xCm: number;
  yCm: number;
  radiusCm: number;
}

export async function readGeofence(show: JsonNode, builder: Pick<ShowBuilder, "warn" | "omit">): Promise<Geofence> {
  const inSettings = await show.at("settings", "geofence");
  const node = inSettings.isPresent ? inSettings : await show.at("geofence");
  const geofence: Geofence = { polygons: [], numbers: {} };
  if ((await node.at("enabled")).value === false) {
    builder.warn(skycMessages.skycGeofenceOff());
    return geofence;
  }
  const omit = (parts: string): void => builder.omit({ code: "geofenceNotUnderstood", params: { parts } });
  for (const member of Object.keys(node.value ?? {})) {
    const given = await node.at(member);
    const isEmpty = !given.isPresent || (Array.isArray(given.value) && given.value.length === 0);
    if (isEmpty || OTHER_MEMBERS.includes(member)) continue;
    if (member === "polygons") {
      for (const index of given.list().keys()) {
        const polygon = geofence.polygons.length < FENCE_LIMITS.fences && (await readPolygon(await given.at(index)));
        if (polygon) geofence.polygons.push(polygon);
        else omit(`${member}[${index}]`);
      }
    } else if (isNumberName(member) && NUMBERS[member].safeParse(given.value).success) {
      geofence.numbers[member] = given.number();
    } else omit(member.slice(0, 40));
  }
  const { minAltitude = -Infinity, maxAltitude = Infinity } = geofence.numbers;
  if (minAltitude >= maxAltitude) {
    omit("minAltitude");
    delete geofence.numbers.minAltitude;
  }
  return geofence;
}

/** Keep-in fences form a union, so the `maxDistance` circle clips each polygon rather than becoming another fence. */
export function fencesAndLimits(
  { polygons, numbers: { minAltitude, maxAltitude, maxDistance } }: Geofence,
  homes: Homes,
  limits: Record<string, number>,
  builder: Pick<ShowBuilder, "omit">,
): Pick<ShowHeader, "fences" | "limits"> {
  const circleCm =
    maxDistance === undefined
      ? undefined
      : circleCornersM(maxDistance + homes.radiusCm / CM_PER_M, "keepIn").map(([northM, eastM]) => ({
          x: homes.xCm + northM * CM_PER_M,
          y: homes.yCm + eastM * CM_PER_M,
        }));
  const outlines = polygons.map(({ kind, pointsCm }) => {
    const trimmed = kind === "keepIn" && circleCm ? clippedToConvex(pointsCm, circleCm) : pointsCm;
    return { kind, pointsCm: trimmed.length >= 3 && trimmed.length <= FENCE_LIMITS.points ? trimmed : pointsCm };
  });
  const hasKeepIn = (): boolean => outlines.some(({ kind }) => kind === "keepIn");
  if (circleCm && !hasKeepIn() && outlines.length < FENCE_LIMITS.fences) {
    outlines.unshift({ kind: "keepIn", pointsCm: circleCm });
  }
  const fences = outlines.map(
    ({ kind, pointsCm }, index): Fence => ({
      name: outlines.length > 1 ? [NAME, index + 1].join(" ") : NAME,
      kind,
      // Adding 0 turns −0 into 0.
      pointsCm: pointsCm.map(({ x, y }) => ({ x: Math.round(x) + 0, y: Math.round(y) + 0 })),
      floorM: kind === "keepIn" ? (minAltitude ?? null) : null,
      ceilingM: kind === "keepIn" ? (maxAltitude ?? null) : null,
      movesWithShow: true,
    }),
  );
  // With no keep-in fence to hold a floor and ceiling, the geofence's heights become altitude limits.
  const { maxAltitudeM = DEFAULT_LIMITS.maxAltitudeM } = limits;
  const isFloorTooHigh = !hasKeepIn() && minAltitude !== undefined && minAltitude > maxAltitudeM;
  if (isFloorTooHigh) builder.omit({ code: "geofenceNotUnderstood", params: { parts: "minAltitude" } });
  const heights = !hasKeepIn() && {
    ...(minAltitude !== undefined && !isFloorTooHigh && { minAltitudeM: minAltitude }),
    ...(maxAltitude !== undefined && { maxAltitudeM: Math.min(maxAltitude, maxAltitudeM) }),
  };
  return { limits: { ...limits, ...heights }, ...(fences.length > 0 && { fences }) };
}

function isNumberName(member: string): member is keyof typeof NUMBERS {
  return Object.hasOwn(NUMBERS, member);
}

/** Unset if it is no fence, or does not say which side drones must stay on. */
async function readPolygon(polygon: JsonNode): Promise<Geofence["polygons"][number] | undefined> {
  if (typeof polygon.value !== "object") return undefined;
  const isInclusion = (await polygon.at("isInclusion")).value;
  const { data = [] } = points.safeParse((await polygon.at("points")).value);
  const ring = data.map(([x, y]) => ({ x: x * STAGE_SIGNS[0] * CM_PER_M, y: y * STAGE_SIGNS[1] * CM_PER_M }));
  const pointsCm = ring.filter(({ x, y }, index) => {
    const next = ring[(index + 1) % ring.length];
    return x !== next.x || y !== next.y;
  });
  const read = { kind: isInclusion ? "keepIn" : "keepOut", pointsCm } as const;
  return typeof isInclusion === "boolean" && fenceSchema.safeParse(read).success ? read : undefined;
}

/** Sutherland-Hodgman clipping. The corners of `convex` must run clockwise, as those of `circleCornersM` do. */
function clippedToConvex(outline: Ring, convex: Ring): Ring {
  return convex.reduce((ring, from, corner) => {
    const to = convex[(corner + 1) % convex.length];
    const inwards = ({ x, y }: Ring[number]): number => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
    return ring.flatMap((point, index) => {
      const next = ring[(index + 1) % ring.length];
      const [here, there] = [inwards(point), inwards(next)];
      const kept = here >= 0 ? [point] : [];
      if (here * there >= 0) return kept;
      const share = here / (here - there);
      return [...kept, { x: point.x + share * (next.x - point.x), y: point.y + share * (next.y - point.y) }];
    });
  }, outline);
}
