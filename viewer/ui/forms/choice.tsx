import type { ComponentProps, JSX } from "preact";
import { useId } from "preact/hooks";

interface Props<Option>
  extends Pick<ComponentProps<"select">, "id" | "title" | "disabled" | "aria-label" | "aria-invalid"> {
  /** Any values. Objects are told apart by identity. */
  options: readonly Option[];
  value: Option;
  /** What the menu calls each option. */
  names: ((option: Option) => string) | Record<Option & string, string>;
  onChange(option: Option): void;
}

export function Select<Option>({ options, value, names, onChange, ...props }: Props<Option>): JSX.Element {
  const keyOf = (option: Option): string => `${typeof option === "object" ? options.indexOf(option) : (option ?? "")}`;
  return (
    <select {...props} value={keyOf(value)} onChange={(event) => onChange(options[event.currentTarget.selectedIndex])}>
      {options.map((option) => (
        <option key={keyOf(option)} value={keyOf(option)}>
          {typeof names === "function" ? names(option) : names[option as Option & string]}
        </option>
      ))}
    </select>
  );
}

/** A labelled menu. `look` is the CSS class that lays the two out. */
export function Choice<Option>({
  label,
  look = "field",
  ...select
}: Props<Option> & { label: string; look?: string }): JSX.Element {
  const id = useId();
  return (
    <div class={look}>
      <label for={id}>{label}</label>
      <Select id={id} {...select} />
    </div>
  );
}
