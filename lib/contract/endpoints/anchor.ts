import { defineEndpoints, SETTING } from "./define-endpoints.ts";

export const anchorEndpoints = defineEndpoints("Anchor", {
  getAnchor: {
    route: "GET /anchor",
    summary: "The stage's origin on Earth",
    details: "[The anchor](reference/aircraft.md#the-anchor): `{ latitude, longitude, altitudeM, isSet }`",
    role: "viewer",
    schemas: (s) => ({ output: s.anchor }),
  },
  setAnchor: {
    route: "PUT /anchor",
    summary: "Set it by hand",
    ...SETTING,
    schemas: (s) => ({ body: s.geoPoint, output: s.anchor }),
    audit: { setAnchor: { en: "set|set the anchor", zh: "设置锚点" } },
  },
  resetAnchor: {
    route: "DELETE /anchor",
    summary: "Reset it; the next fix sets it",
    ...SETTING,
    schemas: (s) => ({ output: s.anchor }),
    audit: { resetAnchor: { en: "reset|reset the anchor", zh: "重置锚点" } },
  },
  anchorFromFirstDrone: {
    route: "POST /anchor/from-first-drone",
    summary: "Move it to the lowest-numbered drone that has a fix",
    details: "409 if no drone has one",
    ...SETTING,
    schemas: (s) => ({ output: s.anchor }),
    audit: { anchorAtDrone: { en: "set|set the anchor from a drone", zh: "按无人机设置锚点" } },
  },
  anchorFromParkedFleet: {
    route: "POST /anchor/from-parked-fleet",
    summary: "Set its altitude to the ground that the parked aircraft stand on",
    details: "409 if none is parked",
    ...SETTING,
    schemas: (s) => ({ output: s.anchor }),
    audit: { anchorAtFleet: { en: "set|set the ground from the parked fleet", zh: "按停放的机群设置地面高度" } },
  },
  toLocal: {
    route: "GET /anchor/to-local",
    summary: "Where a place lies on stage",
    details: "`{ positionCm }`; 409 with no anchor",
    role: "viewer",
    schemas: (s) => ({ query: s.geoPointQuery, output: s.z.object({ positionCm: s.positionCm }) }),
  },
});
