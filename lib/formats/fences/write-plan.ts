import type { Fence } from "#contract/limits/safety-limits.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";

/** MAV_AUTOPILOT_GENERIC and MAV_TYPE_QUADROTOR. */
const VEHICLE = { firmwareType: 0, vehicleType: 2 };

export interface PlanFence {
  kind: Fence["kind"];
  pointsGeo: NonNullable<Fence["pointsGeo"]>;
}

/** A QGroundControl `.plan` with fences and no mission. The format has no place for their heights or names. */
export function writePlan(fences: PlanFence[], home: GeoPoint): string {
  const polygons = fences.map(({ kind, pointsGeo }) => ({
    version: 1,
    inclusion: kind === "keepIn",
    polygon: pointsGeo.map(({ latitude, longitude }) => [latitude, longitude]),
  }));
  const plannedHomePosition = [home.latitude, home.longitude, home.altitudeM];
  const plan = {
    ...{ fileType: "Plan", version: 1, groundStation: "Swarmstage" },
    mission: { version: 2, ...VEHICLE, plannedHomePosition, items: [] },
    geoFence: { version: 2, polygons, circles: [] },
    rallyPoints: { version: 2, points: [] },
  };
  return `${JSON.stringify(plan, null, 2)}\n`;
}
