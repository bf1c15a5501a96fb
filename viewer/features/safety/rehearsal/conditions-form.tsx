import type { JSX, RenderableProps } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { AIRFRAME_NAMES, CONDITION_RANGES } from "#contract/limits/simulation-conditions.ts";
import { useScene } from "#scene/scene.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { NumberRow } from "#ui/forms/text-field.tsx";
import { formatCount } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Compass } from "./compass.tsx";
import { type Draft, QUANTITIES } from "./draft.ts";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";

const UNITS = { windMps: "m/s", windFromDeg: "°", gustMps: "m/s", gpsNoiseM: "m", seed: "" };

export function ConditionsForm(): JSX.Element {
  const { draft, form } = rehearsalStateOf(useScene());
  const { conditions, faults } = form.value;
  const change = (part: Draft): void => {
    draft.value = { ...draft.value, ...part };
  };
  const text = strings();
  return (
    <div class="field">
      <div class="beside-compass">
        <div class="field">
          {QUANTITIES.map((quantity) => (
            <NumberRow
              key={quantity}
              label={text.quantities[quantity]}
              hint={text.hints[quantity]}
              unit={UNITS[quantity]}
              value={draft.value[quantity] ?? `${conditions[quantity]}`}
              isInvalid={faults.includes(quantity)}
              onInput={(typed) => change({ [quantity]: typed })}
            />
          ))}
        </div>
        <Compass
          fromDeg={conditions.windFromDeg}
          isCalm={conditions.windMps + conditions.gustMps === 0}
          onTurn={(fromDeg) => change({ windFromDeg: `${fromDeg}` })}
        />
      </div>
      <Choice
        look="option-row"
        label={text.airframe}
        options={AIRFRAME_NAMES}
        names={text.airframes}
        value={conditions.airframe}
        onChange={(airframe) => change({ airframe })}
      />
      {faults.map((quantity) => (
        <Alert
          key={quantity}
          text={text.outOfRange(
            text.quantities[quantity],
            CONDITION_RANGES[quantity].map(formatCount),
            quantity === "seed",
          )}
        />
      ))}
    </div>
  );
}

type ShowPart = (props: { show: ShowSummary }) => JSX.Element | null;

/** What both tabs share. In order: the show with the tab's `Start` button, the tab's `Outcome`, and the conditions. */
export function Setup({
  Start,
  Outcome,
  children,
}: RenderableProps<Record<"Start" | "Outcome", ShowPart>>): JSX.Element {
  const state = rehearsalStateOf(useScene());
  const show = state.show();
  const text = strings();
  if (!show) return <p class="hint">{text.noShows}</p>;
  return (
    <>
      <div class="show-row">
        <ShowChoice
          label={text.show}
          shows={state.shows()}
          showId={show.id}
          onChange={(id) => (state.chosenId.value = id)}
        />
        <Start show={show} />
      </div>
      <Outcome show={show} />
      <ConditionsForm />
      {children}
    </>
  );
}
