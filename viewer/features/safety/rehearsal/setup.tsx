import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { ShowChoice } from "../show-choice.tsx";
import { ConditionsForm } from "./conditions-form.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";

/** The choice of a show and its conditions, which both tabs share, above what a tab does with that show. */
export function Setup({ Actions }: { Actions(props: { show: ShowSummary }): JSX.Element }): JSX.Element {
  const state = rehearsalStateOf(useScene());
  const show = state.show();
  const text = strings();
  if (!show) return <p class="hint">{text.noShows}</p>;
  return (
    <>
      <ShowChoice
        label={text.show}
        shows={state.shows()}
        showId={show.id}
        onChange={(id) => (state.chosenId.value = id)}
      />
      <ConditionsForm />
      <Actions show={show} />
    </>
  );
}
