import type { JSX } from "preact";
import type { Limits } from "../../../client/index.ts";
import { Allowed, WhyNot } from "../../people/allowed.tsx";
import { CommandButton } from "../../shell/command.tsx";
import { Unread } from "../../shell/unread.tsx";
import { useStation } from "../../station.ts";
import { FenceForm } from "../fences/fence-form.tsx";
import { FenceList } from "../fences/fence-list.tsx";
import { sketchOf } from "../fences/sketch.ts";
import { isSame } from "../is-same.ts";
import { ShowChoice } from "../show-choice.tsx";
import { LIVE, limitBookOf, useFreshLimits } from "./limit-book.ts";
import { NumbersForm } from "./numbers-form.tsx";
import { chosenOwnerOf, needToChange, ownerOf } from "./owner.ts";
import { strings } from "./strings.ts";

export function LimitsTab(): JSX.Element {
  const station = useStation();
  const owner = ownerOf(station);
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
      <WhyNot needs={needToChange(owner)} />
      <Unread reading={reading} />
      {limits && (
        <Allowed needs={needToChange(owner)}>
          <NumbersForm key={`numbers ${owner}`} owner={owner} limits={limits} />
        </Allowed>
      )}
      {limits && <FenceList key={`fences ${owner}`} owner={owner} fences={limits.fences} />}
      {limits && owner !== LIVE && <ShowActions showId={owner} limits={limits} />}
    </>
  );
}

function ShowActions({ showId, limits }: { showId: string; limits: Limits }): JSX.Element {
  const book = limitBookOf(useStation());
  const areLive = isSame(limits, book.of(LIVE));
  const text = strings();
  return (
    <section class="part">
      <div class="chips">
        <CommandButton
          label={text.copy}
          needs="settings"
          look="raised"
          disabled={areLive}
          confirm={text.copyQuestion}
          run={() => book.change(LIVE, limits)}
        />
        <CommandButton
          label={text.reset}
          needs="edit"
          look="raised"
          confirm={text.resetQuestion}
          run={() => book.reset(showId)}
        />
      </div>
      {areLive && <p class="hint">{text.areLive}</p>}
    </section>
  );
}
