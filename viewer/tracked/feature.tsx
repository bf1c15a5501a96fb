import "./tracked.css";
import type { Feature } from "../shell/feature.ts";
import { CameraCaptions } from "./camera-captions.tsx";
import { trackingOf } from "./tracking.ts";

export const tracked: Feature = {
  layers: (station) => [trackingOf(station)],
  Overlay: CameraCaptions,
};
