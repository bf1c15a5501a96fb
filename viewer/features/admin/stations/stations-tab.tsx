import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { followingOf } from "./following.ts";
import { OwnStation } from "./own-station.tsx";
import { PushButtons } from "./push-buttons.tsx";
import { StationCard } from "./station-card.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 1000;

export function StationsTab(): JSX.Element {
  const { link } = useSession();
  const reading = usePoll(link, "stations", POLL_MS, () => link.stage.getStations());
  const all = valueIn(reading)?.stations ?? [];
  const ownId = followingOf(useScene()).standing.value?.id;
  const others = all.filter(({ id }) => id !== ownId);
  const text = strings();
  return (
    <>
      <OwnStation info={all.find(({ id }) => id === ownId)} />
      <section class="part">
        <h3>{text.others}</h3>
        {reading && "failure" in reading && <p class="warning">{text.unlisted}</p>}
        {valueIn(reading) && others.length === 0 && <p class="hint">{text.noOthers}</p>}
        {others.length > 0 && (
          <ul class="station-list">
            {others.map((info) => (
              <StationCard key={info.id} info={info} leader={all.find(({ id }) => id === info.follows)} />
            ))}
          </ul>
        )}
      </section>
      {others.length > 1 && (
        <section class="part" aria-label={text.allOthers}>
          <h3>{text.allOthers}</h3>
          <div class="chips">
            <PushButtons to={others} />
          </div>
        </section>
      )}
    </>
  );
}
