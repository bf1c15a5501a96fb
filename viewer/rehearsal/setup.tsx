import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { ShowSelect } from "../compare/show-select.tsx";
import { useStation } from "../station.ts";
import { ConditionsForm } from "./conditions-form.tsx";
import { deskOf } from "./desk.ts";
import { strings } from "./strings.ts";

/** The choice of a show and its conditions, which both tabs share, above what a tab does with that show. */
export function Setup({ Actions }: { Actions(props: { show: ShowSummary }): JSX.Element }): JSX.Element {
  const desk = deskOf(useStation());
  const show = desk.show();
  const text = strings();
  if (!show) return <p class="hint">{text.noShows}</p>;
  return (
    <>
      <ShowSelect
        label={text.show}
        shows={desk.shows()}
        showId={show.id}
        onChange={(id) => (desk.chosenId.value = id)}
      />
      <ConditionsForm />
      <Actions show={show} />
    </>
  );
}
