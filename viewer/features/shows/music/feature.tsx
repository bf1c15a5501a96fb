import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { IconButton } from "#session/controls/icon-button.tsx";
import { SettingCheck } from "#session/controls/setting-check.tsx";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { musicOf } from "./music.ts";
import { strings } from "./strings.ts";

const SPEAKER = "M3 8v4h3l4 3.5v-11L6 8z";
const ICONS = {
  on: `${SPEAKER}M13 7.5a3.5 3.5 0 0 1 0 5M15 5a7 7 0 0 1 0 10`,
  off: `${SPEAKER}M13.5 8l4 4M17.5 8l-4 4`,
};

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

function MusicSwitch(): JSX.Element {
  const session = useSession();
  const { settings } = session;
  const music = musicOf(session);
  const { playMusic } = settings.current.value;
  const text = strings();
  // A click anywhere lifts the autoplay block, so this button has no handler: it must not switch the music off.
  if (music.isBlocked.value) return <Button key="blocked" label={text.blocked} class="raised warning" />;
  return (
    <IconButton
      icon={playMusic ? ICONS.on : ICONS.off}
      label={text.playHere}
      pressed={playMusic}
      onClick={() => settings.change({ playMusic: !playMusic })}
    />
  );
}
