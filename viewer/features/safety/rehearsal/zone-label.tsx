import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { usePoll } from "#session/link/use-poll.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { Button } from "#ui/widgets/button.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";
import { type Found, ZONE_POLL_MS, zoneFinderOf } from "./zone-finder.ts";

/** Names the drop zone for as long as it is on the stage, in any workspace. */
export function ZoneLabel(): JSX.Element | null {
  const scene = useScene();
  const drawn = zoneFinderOf(scene).drawn.value;
  const show = drawn && rehearsalStateOf(scene).show();
  return drawn && show ? <Label {...drawn} name={distinctName(scene.session.link, show)} /> : null;
}

function Label({ zone, showId, name }: Found & { name: string }): JSX.Element {
  const scene = useScene();
  const finder = zoneFinderOf(scene);
  // Another station may compute it again or discard it, while no panel here is reading it.
  usePoll(
    scene.session.link,
    showId,
    ZONE_POLL_MS,
    async () => scene.session.layout.shows("rehearse") || finder.read(showId),
  );
  const text = strings();
  const { windMps, windFromDeg } = zone.conditions;
  const wind = windMps > 0 ? `${windMps} m/s ${text.from(text.points[Math.round(windFromDeg / 45) & 7])}` : text.calm;
  return (
    <p class="stage-note zone-label surface">
      <i class="swatch" />
      <b>{text.zoneOf(name)}</b>
      {finder.outdatedBy.value ? <span class="warning">{text.isOutdated}</span> : <span class="hint">{wind}</span>}
      <Button label={text.hide} onClick={() => finder.draw(false)} />
    </p>
  );
}
