import type { JSX } from "preact";
import { Allowed, WhyNot } from "../../people/allowed.tsx";
import { CommandButton } from "../../shell/command.tsx";
import { Unread } from "../../shell/unread.tsx";
import { useStation } from "../../station.ts";
import { FenceForm } from "../fences/fence-form.tsx";
import { FenceList } from "../fences/fence-list.tsx";
import { sketchOf } from "../fences/sketch.ts";
import { ShowChoice } from "../show-choice.tsx";
import { LIVE, limitBookOf, useFreshLimits } from "./limit-book.ts";
import { NumbersForm } from "./numbers-form.tsx";
import { chosenOwnerOf, ownerOf, useNeedToChange } from "./owner.ts";
import { strings } from "./strings.ts";

export function LimitsTab(): JSX.Element {
  const station = useStation();
  const owner = ownerOf(station);
  const needs = useNeedToChange(owner);
  const reading = useFreshLimits(owner);
  const limits = limitBookOf(station).of(owner);
  const sketch = sketchOf(station).value;
  const text = strings();
  if (sketch) return <FenceForm sketch={sketch} />;
  return (
    <>
      <ShowChoice label={text.owner} showId={owner} onChange={(id) => (chosenOwnerOf(station).value = id)}>
        <option value={LIVE}>{text.live}</option>
      </ShowChoice>
      <InForce owner={owner} />
      <WhyNot needs={needs} />
      <Unread reading={reading} />
      {limits && (
        <Allowed needs={needs}>
          <NumbersForm key={`numbers ${owner}`} owner={owner} limits={limits} />
        </Allowed>
      )}
      {limits && <FenceList key={`fences ${owner}`} owner={owner} fences={limits.fences} />}
      {limits && owner !== LIVE && <ShowActions showId={owner} />}
    </>
  );
}

/** Whose limits the live checks use. Nothing while safety is silent, which the top bar tells. */
function InForce({ owner }: { owner: string }): JSX.Element | null {
  const { link } = useStation();
  const showId = link.safety.value?.limitsShowId;
  if (showId === undefined) return null;
  const text = strings().inForce;
  const name = link.shows.value?.shows.find(({ id }) => id === showId)?.name;
  return (
    <p class="hint" role="status">
      <b>{showId === null ? text.live : text.show(name ?? showId)}</b>{" "}
      {owner !== (showId ?? LIVE) && (owner === LIVE ? text.liveWaits : text.showWaits)}
    </p>
  );
}

function ShowActions({ showId }: { showId: string }): JSX.Element {
  const book = limitBookOf(useStation());
  const needs = useNeedToChange(showId);
  const text = strings();
  return (
    <section class="part">
      <div class="chips">
        <CommandButton
          label={text.reset}
          needs={needs}
          look="raised"
          confirm={text.resetQuestion}
          run={() => book.reset(showId)}
        />
      </div>
    </section>
  );
}
