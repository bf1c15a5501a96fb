import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asPlace, placeStrings } from "#ui/forms/place.ts";
import { asNumber, type Draft, optional, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { changeFrom, fieldsOf, originFields, type PlacementFields } from "./placement-fields.ts";
import { strings } from "./strings.ts";

export function PlacementForm({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const { stage } = useSession().link;
  const [opened] = useState(() => fieldsOf(show));
  const text = strings();
  const draft = useSignal<Draft>({});
  const hasOrigin = (draft.value.place ?? opened.place).trim() !== "";
  const field = (name: keyof PlacementFields, parse: (typed: string) => unknown = asNumber(text.badNumber)) => ({
    label: text[name],
    saved: opened[name],
    parse,
  });
  const form = useForm(
    {
      north: field("north"),
      east: field("east"),
      up: field("up"),
      bearing: field("bearing"),
      firstId: field("firstId"),
      place: { ...field("place", optional(asPlace)), example: text.atAnchor },
      altitude: field("altitude", hasOrigin ? asNumber(placeStrings().badAltitude) : String),
    },
    { draft, submit: () => stage.patchShow(show.id, changeFrom(opened, { ...opened, ...draft.value })).then(onClose) },
  );
  return (
    <Form class="part" submit={form.submit}>
      <div class="field-row">
        <Fields form={form} names={["north", "east", "up"]} />
      </div>
      <div class="field-row">
        <Fields form={form} names={["bearing", "firstId"]} />
      </div>
      <Fields form={form} names={hasOrigin ? ["place", "altitude"] : ["place"]} />
      {show.location && (
        <Button label={text.useLocation} class="raised" onClick={() => form.edit(originFields(show.location))} />
      )}
      <p class="hint">{text.placementHint}</p>
      <Actions form={form} label={commonStrings().save}>
        <Button label={commonStrings().cancel} onClick={onClose} />
      </Actions>
    </Form>
  );
}
