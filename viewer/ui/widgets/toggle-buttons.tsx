import type { ComponentChild, JSX } from "preact";

interface Props<Option> {
  options: readonly Option[];
  /** The option whose button is pressed, if any is. */
  value: NoInfer<Option> | undefined;
  labelOf(option: Option): ComponentChild;
  onChange(option: Option): void;
}

/** A choice of one option, with a button for each. */
export function ToggleButtons<Option>({ options, value, labelOf, onChange }: Props<Option>): JSX.Element[] {
  return options.map((option) => (
    <button key={option} type="button" class="raised" aria-pressed={option === value} onClick={() => onChange(option)}>
      {labelOf(option)}
    </button>
  ));
}
