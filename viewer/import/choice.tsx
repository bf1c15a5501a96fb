import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { strings } from "./strings.ts";

interface ChoiceProps<Value extends string> {
  label: string;
  words: Record<Value, string>;
  value: NoInfer<Value> | undefined;
  onChange(value: Value | undefined): void;
}

/** An option for reading a file, which is unset for "Automatic". */
export function Choice<Value extends string>({ label, words, value, onChange }: ChoiceProps<Value>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value ?? ""}
        onChange={(event) => onChange((event.currentTarget.value as Value) || undefined)}
      >
        <option value="">{strings().automatic}</option>
        {Object.entries<string>(words).map(([choice, word]) => (
          <option key={choice} value={choice}>
            {word}
          </option>
        ))}
      </select>
    </div>
  );
}

export function EncodingChoice(props: Pick<ChoiceProps<string>, "value" | "onChange">): JSX.Element {
  return <Choice {...strings().encoding} {...props} />;
}
