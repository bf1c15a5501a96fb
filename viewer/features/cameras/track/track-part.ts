import type { CameraTrack } from "#contract/api/camera-schemas.ts";
import type { StagingPart } from "#session/staging/staging.ts";
import { hasCameras } from "./track-choice.ts";

export const CAMERA_TRACK: StagingPart<CameraTrack> = {
  ofShow: async (api, show) => (hasCameras(show) ? api.getCameras(show.id) : { cameras: [], cuts: [] }),
  ofDemo: ({ track }) => track,
};
