import "./tracked.css";
import type { Feature } from "#scene/feature.ts";
import { CameraCaptions } from "./camera-captions.tsx";
import { PinButton } from "./pin-button.tsx";
import { trackingOf } from "./tracking.ts";

export const tracked: Feature = ({ scene }) => ({
  layers: [trackingOf(scene)],
  slots: { overlays: [CameraCaptions], inspectorActions: [PinButton] },
});
