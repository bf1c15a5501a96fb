import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { numberFromText } from "#ui/language/quantities.ts";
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
  const submit = (event: Event): void => {
    event.preventDefault();
    refusal.value = onSubmit(numberFromText(typed.value));
    if (!refusal.value) typed.value = "";
  };
  return (
    <form class="pin-id" onSubmit={submit}>
      <input
        type="text"
        inputMode="numeric"
        autocomplete="off"
        aria-label={label}
        placeholder={label}
        value={typed.value}
        aria-invalid={!!refusal.value}
        onInput={(event) => {
          typed.value = event.currentTarget.value;
          refusal.value = undefined;
        }}
      />
      <button type="submit" class="raised">
        {action}
      </button>
      {refusal.value && (
        <p class="error" role="alert">
          {strings().refusals[refusal.value]}
        </p>
      )}
    </form>
  );
}
