import { defineEndpoints, SHOW_EDIT } from "./define-endpoints.ts";

export const cameraEndpoints = defineEndpoints("Shows", {
  getCameras: {
    route: "GET /shows/:id/cameras",
    summary: "Its camera track",
    details: "`{ cameras, cuts }`, with an ETag of its own: see [the camera track](reference/camera-track.md)",
    role: "viewer",
    schemas: (s) => ({ output: s.shownCameraTrack }),
  },
  setCameras: {
    route: "PUT /shows/:id/cameras",
    summary: "Replace its camera track",
    ...SHOW_EDIT,
    ifMatch: "staging",
    schemas: (s) => ({ body: s.cameraTrack, maxBodyBytes: 64 * 2 ** 20, output: s.shownCameraTrack }),
    audit: { setCameras: { en: "change|changed the camera track of {show}", zh: "更改{show}的镜头轨道" } },
  },
  getDirector: {
    route: "GET /shows/:id/director",
    summary: "Its director's rules",
    details: "`{ revision, rules }`; `rules` is null if it has none",
    role: "viewer",
    schemas: (s) => ({ output: s.shownDirector }),
  },
  setDirector: {
    route: "PUT /shows/:id/director",
    summary: "Replace its director's rules",
    details: "`rules: null` removes them",
    ...SHOW_EDIT,
    ifMatch: "staging",
    schemas: (s) => ({ body: s.directorChange, output: s.shownDirector }),
    audit: { setDirector: { en: "change|changed the director's rules of {show}", zh: "更改{show}的导播规则" } },
  },
  getPins: {
    route: "GET /shows/:id/pins",
    summary: "Its pinned drones",
    details: "`{ revision, pins }`",
    role: "viewer",
    schemas: (s) => ({ output: s.shownPins }),
  },
  setPins: {
    route: "PUT /shows/:id/pins",
    summary: "Replace its pinned drones",
    details: "An empty list removes them",
    ...SHOW_EDIT,
    ifMatch: "staging",
    schemas: (s) => ({ body: s.pinsChange, output: s.shownPins }),
    audit: { setPins: { en: "change|changed the pinned drones of {show}", zh: "更改{show}的跟踪无人机" } },
  },
});
