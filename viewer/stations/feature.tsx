import "./stations.css";
import type { JSX } from "preact";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { directionsOf } from "./directions.ts";
import { followingOf } from "./following.ts";
import { reportToVenue } from "./report.ts";
import { strings } from "./strings.ts";

export const stations: Feature = {
  start(station) {
    directionsOf(station);
    reportToVenue(station);
  },
  Overlay: CameraNote,
};

/** Says whose camera this is, or why it is not the link's. */
function CameraNote(): JSX.Element | null {
  const station = useStation();
  const following = followingOf(station);
  const { isLinkDamaged } = directionsOf(station);
  const text = strings();
  if (following.leaderId.value) {
    const name = following.leaderName.value || text.anotherStation;
    const isSilent = following.isLeaderSilent;
    return (
      <p class="camera-note surface">
        <span class={isSilent ? "warning" : ""}>{isSilent ? text.waitingFor(name) : text.following(name)}</span>
        <button type="button" class="raised" onClick={() => following.follow(undefined)}>
          {text.stopFollowing}
        </button>
      </p>
    );
  }
  if (!isLinkDamaged.value) return null;
  return (
    <p class="camera-note surface">
      <span class="warning">{text.damagedLink}</span>
      <button type="button" class="raised" onClick={() => (isLinkDamaged.value = false)}>
        {text.dismiss}
      </button>
    </p>
  );
}
