import type { ComponentProps, JSX } from "preact";
import { useId } from "preact/hooks";
import { Alert } from "../widgets/alert.tsx";

interface InputProps extends Omit<ComponentProps<"input">, "onInput" | "type" | "role" | "list"> {
  value: string;
  example?: string | undefined;
  isInvalid?: boolean;
  isSecret?: boolean;
  onInput(text: string): void;
}

export function TextInput({ example, isInvalid = false, isSecret, onInput, ...props }: InputProps): JSX.Element {
  const shared: Omit<InputProps, "onInput"> & Pick<ComponentProps<"input">, "onInput"> = {
    ...props,
    placeholder: example,
    "aria-invalid": isInvalid,
    onInput: (event) => onInput(event.currentTarget.value),
  };
  // With "off", a browser would still fill in the password that it has saved for this page.
  if (isSecret) return <input {...shared} type="password" autocomplete="new-password" />;
  return <input {...shared} type="text" autocomplete="off" />;
}

/** A field under its label. */
export function TextField({
  label,
  error,
  ...input
}: InputProps & { label: string; error?: string | false | undefined }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <TextInput id={id} isInvalid={!!error} {...input} />
      <Alert text={error} />
    </div>
  );
}

/** A label, a short field and its unit on one line. */
export function NumberRow({
  label,
  unit,
  hint,
  ...input
}: InputProps & { label: string; unit: string; hint?: string | undefined }): JSX.Element {
  return (
    <label class="number-row" title={hint}>
      <span>{label}</span>
      <TextInput {...input} />
      <span class="hint">{unit}</span>
    </label>
  );
}
