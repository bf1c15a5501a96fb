import { z } from "zod";
import { geoPoint, geoPointQuery } from "#contract/api/geo-schemas.ts";
import { anchorFromWire } from "#contract/api/status-from-wire.ts";
import { anchor, positionCm } from "#contract/api/swarm-schemas.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { hundredths } from "./rounding.ts";

const { getStatus, setAnchor, anchorAtFirstDrone, anchorAtParkedFleet } = StateService.method;
const tags = ["Anchor"];
const response = { 200: anchor };

export function addAnchorRoutes(api: App, bus: Bus): void {
  api.get("/anchor", { schema: { tags, summary: "The stage's origin on Earth", response } }, async () =>
    anchorFromWire((await bus.request(getStatus, {})).anchor),
  );

  api.put("/anchor", { schema: { tags, summary: "Set it by hand", body: geoPoint, response } }, async ({ body }) =>
    anchorFromWire(await bus.request(setAnchor, { ...body, isSet: true })),
  );

  api.delete("/anchor", { schema: { tags, summary: "Reset it; the next fix sets it", response } }, async () =>
    anchorFromWire(await bus.request(setAnchor, {})),
  );

  api.post(
    "/anchor/from-first-drone",
    { schema: { tags, summary: "Move it to the lowest-numbered drone that has a fix", response } },
    async () => anchorFromWire(await bus.request(anchorAtFirstDrone, {})),
  );

  api.post(
    "/anchor/from-parked-fleet",
    { schema: { tags, summary: "Set its altitude to the ground that the parked aircraft stand on", response } },
    async () => anchorFromWire(await bus.request(anchorAtParkedFleet, {})),
  );

  const local = { 200: z.object({ positionCm }) };
  api.get(
    "/anchor/to-local",
    { schema: { tags, summary: "Where a place lies on stage", querystring: geoPointQuery, response: local } },
    async ({ query }) => {
      const { anchor: origin } = await bus.request(getStatus, {});
      if (!origin?.isSet) throw new RequestFailure(409, "No anchor is set. Wait for a GPS fix, or PUT /anchor.");
      const projection = new StageProjection(origin);
      const metres = [
        projection.northM(query.latitude),
        projection.eastM(query.longitude),
        projection.upM(query.altitudeM),
      ];
      const [x, y, z] = metres.map((value) => hundredths(value * 100));
      return { positionCm: { x, y, z } };
    },
  );
}
