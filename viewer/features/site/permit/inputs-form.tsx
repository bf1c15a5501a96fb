import type { JSX } from "preact";
import type { Volumes, VolumesRequest } from "#client/index.ts";
import { BUFFER_METHODS, numbersFor, PERMIT_NUMBERS } from "#contract/limits/permit-inputs.ts";
import { labelOfField } from "#contract/messages/field-labels.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { DatumChoice } from "#ui/forms/datum-choice.tsx";
import { Fields, Form } from "#ui/forms/form.tsx";
import { asPlace } from "#ui/forms/place.ts";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import { asNumber, type FieldSpec, optional, useForm } from "#ui/forms/use-form.ts";
import { language } from "#ui/language/strings.ts";
import { strings } from "./strings.ts";

interface Props {
  showId: string;
  volumes: Volumes;
  onSaved(): void;
}

export function InputsForm({ showId, volumes: { given, inputs }, onSaved }: Props): JSX.Element {
  const session = useSession();
  const draft = keptDraft(session, `permit ${showId}`);
  const text = strings();
  const labelOf = (name: string): string => labelOfField(name, language.value);
  const buffer = BUFFER_METHODS.find((method) => method === draft.value.buffer) ?? inputs.buffer;
  const fields: Record<string, FieldSpec> = {};
  for (const name of numbersFor(buffer)) {
    const { unit, min, max } = PERMIT_NUMBERS[name];
    fields[name] = {
      ...{ label: labelOf(name), unit, saved: `${given[name] ?? ""}` },
      example: given[name] === undefined ? `${inputs[name] ?? ""}` : "",
      parse: optional(asNumber(text.between(labelOf(name), min, max), (value) => value >= min && value <= max)),
    };
  }
  fields.pilot = {
    label: labelOf("pilot"),
    saved: given.pilot ? `${given.pilot.latitude}, ${given.pilot.longitude}` : "",
    parse: optional(asPlace),
  };
  fields.evidence = { label: labelOf("evidence"), saved: given.evidence ?? "", parse: optional(String) };
  const form = useForm(fields, {
    draft,
    async submit(values) {
      await session.link.stage.setVolumes({ params: { id: showId }, body: { ...(values as VolumesRequest), buffer } });
      onSaved();
    },
  });
  return (
    <Form class="field" submit={form.submit}>
      <WhyNot needs="setVolumes" />
      <Allowed needs="setVolumes">
        <p class="hint">{text.inputsHint}</p>
        <Choice
          label={labelOf("buffer")}
          options={BUFFER_METHODS}
          value={buffer}
          names={text.methods}
          onChange={(method) => form.edit({ buffer: method })}
        />
        <Fields form={form} names={[...numbersFor(buffer), "pilot"]} isInline />
        <DatumChoice text={form.texts.pilot} onChange={(pilot) => form.edit({ pilot })} />
        <Fields form={form} names={["evidence"]} isInline />
        {form.isEdited && <Unsaved form={form} />}
      </Allowed>
    </Form>
  );
}
