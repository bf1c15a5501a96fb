import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { DEFAULT_HAZE } from "#contract/limits/picture.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { formatPercent } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

export function HazeSlider(): JSX.Element {
  const { stage, venue } = useSession().link;
  const command = useCommand();
  const id = useId();
  const haze = venue.value?.haze ?? DEFAULT_HAZE;
  // With no revision, since a held arrow key sends faster than the answers come.
  const set = (chosen: number): unknown => command.run(() => stage.patchVenue({ haze: chosen }));
  return (
    <section class="part">
      <Allowed needs="patchVenue">
        <div class="setting">
          <label for={id}>{strings().haze}</label>
          <b>{formatPercent(haze * 100)}</b>
          <input
            id={id}
            type="range"
            min={0}
            max={1}
            step={0.05}
            value={haze}
            onChange={(event) => set(event.currentTarget.valueAsNumber)}
          />
        </div>
      </Allowed>
      <Refusal error={command.error} />
    </section>
  );
}
