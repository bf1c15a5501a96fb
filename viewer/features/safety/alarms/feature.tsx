import type { Feature } from "#scene/feature.ts";
import { offenderLayers } from "./offender-layers.ts";
import { sirenOf } from "./siren.ts";
import { SoundBlocked, switchSound } from "./sound-switch.tsx";
import { strings } from "./strings.ts";

export const alarms: Feature = ({ session, scene }) => ({
  layers: offenderLayers(scene),
  slots: { topBar: [SoundBlocked] },
  actions() {
    const isOn = session.settings.current.value.soundAlarms;
    return [{ label: isOn ? strings().mute : strings().sound, run: () => switchSound(session, !isOn) }];
  },
  // The siren sounds whether or not the top bar is shown.
  start: () => void sirenOf(session),
});
