import type { ComponentChildren, JSX } from "preact";
import { Allowed } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Fields, Form } from "#ui/forms/form.tsx";
import { Unsaved } from "#ui/forms/unsaved.tsx";
import type { FieldSpec } from "#ui/forms/use-form.ts";
import { asName, asNumber, useForm } from "#ui/forms/use-form.ts";
import { strings } from "./strings.ts";

const UNITS = {
  north: "m",
  east: "m",
  up: "m",
  bearing: "°",
  scale: "×",
  width: "m",
  low: "m",
  high: "m",
  tilt: "°",
  roll: "°",
  view: "°",
  brightness: "×",
};
const PLAIN = new Intl.NumberFormat("en-US", { useGrouping: false, maximumFractionDigits: 6, signDisplay: "negative" });

interface Props<Field extends keyof typeof UNITS> {
  formKey: string;
  /** Without one, the form has no such field. */
  name?: string;
  numbers: Record<Field, number>;
  apply(numbers: Record<Field, number>, name: string): Promise<void>;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** A form for one object's position. Enter applies it. */
export function NumbersForm<Field extends keyof typeof UNITS>(props: Props<Field>): JSX.Element {
  const { formKey, numbers, apply, children } = props;
  const text = strings();
  const fields: Record<string, FieldSpec> = {};
  if (props.name !== undefined) fields.name = { label: text.name, saved: props.name, parse: asName(text.noName) };
  for (const name of Object.keys(numbers) as Field[]) {
    const label = text.fields[name];
    fields[name] = {
      label,
      unit: UNITS[name],
      saved: PLAIN.format(numbers[name]),
      parse: asNumber(text.notNumber(label)),
    };
  }
  const form = useForm(fields, {
    draft: keptDraft(useSession(), `scenery ${formKey}`),
    // An untouched number keeps the decimals that are not shown.
    submit: ({ name = "" }, { name: _, ...edited }) => apply({ ...numbers, ...edited }, name),
  });
  return (
    <Allowed needs="patchVenue">
      <Form class="field" submit={form.submit}>
        <Fields form={form} isInline />
        {(form.isEdited || form.command.error !== undefined) && <Unsaved form={form} label={text.apply} />}
      </Form>
      <div class="chips">{children}</div>
    </Allowed>
  );
}
