import { Button } from "#ui/widgets/button.tsx";
import "./stations.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { followingOf } from "./following.ts";
import { remoteControlOf } from "./remote-control.ts";
import { reportStation } from "./report.ts";
import { strings } from "./strings.ts";

export const stations: Feature = ({ scene }) => ({
  start() {
    remoteControlOf(scene);
    reportStation(scene);
  },
  slots: { overlays: [CameraNote] },
});

/** Names the station whose camera this one follows, or says that the link's view could not be read. */
function CameraNote(): JSX.Element | null {
  const scene = useScene();
  const following = followingOf(scene);
  const { isLinkDamaged } = remoteControlOf(scene);
  const text = strings();
  if (following.leaderId.value) {
    const name = following.leaderName.value || text.anotherStation;
    const isSilent = following.isLeaderSilent;
    return (
      <p class="camera-note surface">
        <span class={isSilent ? "warning" : ""}>{isSilent ? text.waitingFor(name) : text.following(name)}</span>
        <Button label={text.stopFollowing} class="raised" onClick={() => following.follow(undefined)} />
      </p>
    );
  }
  if (!isLinkDamaged.value) return null;
  return (
    <p class="camera-note surface">
      <span class="warning">{text.damagedLink}</span>
      <Button label={text.dismiss} class="raised" onClick={() => (isLinkDamaged.value = false)} />
    </p>
  );
}
