import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Form } from "#ui/forms/form.tsx";
import { TextInput } from "#ui/forms/text-field.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import type { Refusal } from "./pin-store.ts";
import { strings } from "./strings.ts";

interface Props {
  label: string;
  action: string;
  onSubmit(droneId: number): Refusal | undefined;
}

export function IdForm({ label, action, onSubmit }: Props): JSX.Element {
  const typed = useSignal("");
  const refusal = useSignal<Refusal | undefined>(undefined);
  const submit = (): void => {
    refusal.value = onSubmit(numberFromText(typed.value));
    if (!refusal.value) typed.value = "";
  };
  const onInput = (text: string): void => {
    typed.value = text;
    refusal.value = undefined;
  };
  return (
    <Form class="pin-id" submit={submit}>
      <TextInput
        inputMode="numeric"
        aria-label={label}
        example={label}
        value={typed.value}
        isInvalid={!!refusal.value}
        onInput={onInput}
      />
      <button type="submit" class="raised">
        {action}
      </button>
      {refusal.value && <Alert text={strings().refusals[refusal.value]} />}
    </Form>
  );
}
