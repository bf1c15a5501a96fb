import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { Alert } from "../widgets/alert.tsx";
import { Refusal } from "./command.tsx";
import { NumberRow, TextField } from "./text-field.tsx";
import type { FieldSpec, FormState } from "./use-form.ts";

type AnyForm = Omit<FormState, "values">;

export function Form({ submit, ...props }: ComponentProps<"form"> & { submit(): unknown }): JSX.Element {
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  return <form {...props} onSubmit={onSubmit} />;
}

interface FieldsProps<Name extends string> {
  form: AnyForm & { fields: Record<Name, FieldSpec> };
  /** All of them, unless given. */
  names?: NoInfer<Name>[];
  /** A field on one line with others has no room for its error. */
  isInline?: boolean;
}

/** A text field has its error below it. Rows of numbers show their first error after the last. */
export function Fields<Name extends string>({ form, names, isInline }: FieldsProps<Name>): JSX.Element {
  const shown = (names ?? Object.keys(form.fields)).map((name) => {
    const { label, example, unit, hint } = form.fields[name];
    const error = form.errors[name];
    const onInput = (text: string): void => form.edit({ [name]: text });
    return { name, unit, hint, error, props: { label, example, onInput, value: form.texts[name], isInvalid: !!error } };
  });
  return (
    <>
      {shown.map(({ name, unit, hint, error, props }) =>
        unit === undefined ? (
          <TextField key={name} {...props} error={!isInline && error} />
        ) : (
          <NumberRow key={name} {...props} unit={unit} hint={hint} />
        ),
      )}
      <Alert text={!isInline && shown.find(({ unit, error }) => unit !== undefined && error)?.error} />
    </>
  );
}

interface SubmitProps {
  form: AnyForm;
  label: string;
  look?: "raised" | "primary";
  disabled?: boolean | undefined;
}

export function Submit({ form, label, look = "primary", disabled }: SubmitProps): JSX.Element {
  return (
    <button type="submit" class={look} disabled={disabled} aria-busy={form.command.isRunning}>
      {label}
    </button>
  );
}

/** Why the last try was refused, and a row that ends with the submit button. */
export function Actions({ children, ...submit }: SubmitProps & { children?: ComponentChildren }): JSX.Element {
  return (
    <>
      <Refusal error={submit.form.command.error} />
      <div class="actions">
        {children}
        <Submit {...submit} />
      </div>
    </>
  );
}

/** The fields and the button on one line. An empty `label` leaves the button out. */
export function InlineForm({ form, label, disabled }: Omit<SubmitProps, "look">): JSX.Element {
  return (
    <Form class="inline-form" submit={form.submit}>
      <Fields form={form} isInline />
      {label && <Submit form={form} label={label} look="raised" disabled={disabled} />}
      <Alert text={Object.values(form.errors)[0]} />
      <Refusal error={form.command.error} />
    </Form>
  );
}
