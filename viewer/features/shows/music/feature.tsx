import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { SettingCheck } from "#session/controls/setting-check.tsx";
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
  return <SettingCheck name="playMusic" label={strings().playHere} />;
}
