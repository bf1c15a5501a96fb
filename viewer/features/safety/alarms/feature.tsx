import type { Feature } from "#scene/feature.ts";
import { NotChecking } from "./not-checking.tsx";
import { offenderLayers } from "./offender-layers.ts";
import { sirenOf } from "./siren.ts";
import { SoundBlocked } from "./sound-switch.tsx";

export const alarms: Feature = ({ session, scene }) => ({
  layers: offenderLayers(scene),
  slots: { topBar: [NotChecking, SoundBlocked] },
  // The siren sounds whether or not the top bar is shown.
  start: () => void sirenOf(session),
});
