import "./placement.css";
import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { Allowed, useNeedToEdit, WhyNot } from "#session/controls/allowed.tsx";
import { FitToFleet } from "#session/fit/fit-to-fleet.tsx";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { DatumChoice } from "#ui/forms/datum-choice.tsx";
import { Fields, Form } from "#ui/forms/form.tsx";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import { useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { placeableShows, placedShowIdOf, placementDraftOf, showToPlace } from "./placed-show.ts";
import { changeFrom, originTexts, placementFields } from "./placement-fields.ts";
import { strings } from "./strings.ts";

export function PlacementPanel(): JSX.Element {
  const session = useSession();
  const library = session.link.shows;
  const chosenId = placedShowIdOf(session);
  const [shows, show] = [placeableShows(session), showToPlace(session)];
  const text = strings();
  if (!show) return <p class="panel-body hint">{library.value ? text.noShows : commonStrings().unknownOffline}</p>;
  return (
    <div class="panel-body compact">
      <div class="show-row">
        <ShowChoice label={text.show} shows={shows} showId={show.id} onChange={(id) => (chosenId.value = id)} />
      </div>
      <PlacementForm key={show.id} show={show} />
      <FitToFleet
        key={`fit ${show.id}`}
        showId={show.id}
        onApplied={() => (placementDraftOf(session, show.id).value = {})}
      />
    </div>
  );
}

function PlacementForm({ show }: { show: ShowSummary }): JSX.Element {
  const session = useSession();
  const { stage, status } = session.link;
  const needs = useNeedToEdit("patchShow", show.id);
  const draft = placementDraftOf(session, show.id);
  const form = useForm(placementFields(show, draft.value), {
    draft,
    submit: () => Object.keys(draft.value).length > 0 && stage.patchShow(show.id, changeFrom(show, draft.value)),
  });
  const stayOnShow = (): void => {
    placedShowIdOf(session).value = show.id;
  };
  const takeLocation = (): void => {
    stayOnShow();
    form.edit(originTexts(show.location));
  };
  const text = strings();
  const hasOrigin = form.texts.place.trim() !== "";
  return (
    <Form class="field placement-form" submit={form.submit} onInput={stayOnShow}>
      <WhyNot needs={needs} />
      <Allowed needs={needs}>
        <div class="field-row">
          <Fields form={form} names={["north", "east", "up", "bearing"]} isInline />
        </div>
        <div class="field-row origin">
          <Fields form={form} names={["place", "firstId"]} isInline />
        </div>
        <DatumChoice text={draft.value.place ?? ""} onChange={(place) => form.edit({ place })} />
        {hasOrigin && <Fields form={form} names={["altitude"]} isInline />}
        {show.location && form.texts.place !== originTexts(show.location).place && (
          <Button label={text.useLocation} class="raised" onClick={takeLocation} />
        )}
        {hasOrigin && status.value?.anchor.isSet === false && <p class="hint warning">{text.needsAnchor}</p>}
        {form.isEdited ? <Unsaved form={form} /> : <p class="hint">{text.hint}</p>}
      </Allowed>
    </Form>
  );
}
