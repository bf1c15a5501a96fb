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
});
