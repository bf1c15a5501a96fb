import type { Feature } from "../shell/feature.ts";
import { NotChecking } from "./not-checking.tsx";
import { offenderLayers } from "./offender-layers.ts";
import { sirenOf } from "./siren.ts";
import { SoundBlocked } from "./sound-switch.tsx";

export const alarms: Feature = {
  layers(station) {
    // It listens from the start, whether or not the top bar is shown.
    sirenOf(station);
    return offenderLayers(station);
  },
  Control: () => (
    <>
      <NotChecking />
      <SoundBlocked />
    </>
  ),
};
