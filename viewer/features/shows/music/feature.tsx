import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { musicOf } from "./music.ts";
import { MusicSwitch } from "./music-switch.tsx";
import { strings } from "./strings.ts";

export const music: Feature = ({ session, scene }) => ({
  slots: {
    transportStatus: [({ show }) => (show.audio ? <MusicSwitch /> : null)],
    stationSwitches: [MusicCheck],
  },
  start: () => scene.viewport.canvas.after(musicOf(session).file.player),
});

function MusicCheck(): JSX.Element {
  const { settings } = useSession();
  return (
    <Check
      label={strings().playHere}
      checked={settings.current.value.playMusic}
      onChange={(playMusic) => settings.change({ playMusic })}
    />
  );
}
