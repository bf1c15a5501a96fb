import type { JSX } from "preact";
import type { StationInfo } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { followingOf } from "./following.ts";
import { PushButtons } from "./push-buttons.tsx";
import { strings } from "./strings.ts";

/** The gateway skips a station that is this far behind. */
const BEHIND_MS = 500;

export function StationCard({ info, leader }: { info: StationInfo; leader: StationInfo | undefined }): JSX.Element {
  const following = followingOf(useScene());
  const isLeader = following.leaderId.value === info.id;
  const text = strings();
  const states = [
    info.kiosk && text.kiosk,
    info.hidden && text.hidden,
    info.follows && text.following(leader?.name ?? text.anotherStation),
  ].filter(Boolean);
  return (
    <li aria-label={info.name ?? text.apiClient}>
      <b>{info.name ?? text.apiClient}</b>
      <Figures info={info} />
      <p class="hint">{[info.person, info.address, text.gateway(info.gateway)].filter(Boolean).join(" · ")}</p>
      {states.length > 0 && <p class="station-states">{states.join(" · ")}</p>}
      {info.fps !== null && (
        <div class="chips">
          <Button
            label={text.follow}
            class="raised"
            aria-pressed={isLeader}
            onClick={() => following.follow(isLeader ? undefined : info.id)}
          />
          <PushButtons to={[info]} />
        </div>
      )}
    </li>
  );
}

export function Figures({ info: { fps, dataRateHz, lagMs } }: { info: StationInfo }): JSX.Element {
  const text = strings();
  const isBehind = (lagMs ?? 0) > BEHIND_MS;
  return (
    <p class="hint">
      {fps !== null && `${text.fps(fps)} · `}
      {text.dataRate(dataRateHz)} ·{" "}
      <span class={isBehind ? "warning" : ""}>
        {(isBehind ? text.behind : text.lag)(lagMs === null ? NO_VALUE : `${formatCount(lagMs)} ms`)}
      </span>
    </p>
  );
}
