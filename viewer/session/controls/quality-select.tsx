import type { JSX } from "preact";
import { QUALITY_CHOICES, type Quality, type QualityChoice } from "#contract/limits/picture.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { qualityStrings } from "#ui/language/quality-strings.ts";

interface Props {
  value: QualityChoice;
  /** The level that the choice has led to, where that is known. */
  drawn?: Quality;
  onChange(choice: QualityChoice): void;
}

export function QualitySelect({ value, drawn, onChange }: Props): JSX.Element {
  const { quality, levels, drawnAt } = qualityStrings();
  const nameOf = (choice: QualityChoice): string =>
    choice === value && drawn && drawn !== choice ? drawnAt(levels[choice], levels[drawn]) : levels[choice];
  return (
    <Choice label={quality} look="setting" options={QUALITY_CHOICES} value={value} names={nameOf} onChange={onChange} />
  );
}
