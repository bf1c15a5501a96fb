import type { JSX } from "preact";
import { Choice } from "./choice.tsx";
import { pastedPlace, placeFromText, placeStrings, splitAltitude, withDatum } from "./place.ts";

const DATUMS = ["wgs84", "gcj02"] as const;

/** Asks what a field's coordinates were copied from, if they are in China. The answer is written into its text. */
export function DatumChoice({ text, onChange }: { text: string; onChange(text: string): void }): JSX.Element | null {
  const { placeText } = splitAltitude(text);
  const [datum, stored] = [pastedPlace(placeText)?.datum, placeFromText(placeText)];
  if (!datum || !stored) return null;
  const words = placeStrings();
  return (
    <>
      <Choice
        label={words.datum}
        options={DATUMS}
        names={words.datums}
        value={datum}
        onChange={(chosen) => onChange(withDatum(text, chosen))}
      />
      <p class="hint">
        {datum === "gcj02" ? words.storedAs(`${stored.latitude}, ${stored.longitude}`) : words.datumHint}
      </p>
    </>
  );
}
