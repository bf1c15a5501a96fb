import type { ShowChange, ShowSummary } from "#client/index.ts";
import { asPlace, placeFromText, placeStrings } from "#ui/forms/place.ts";
import { asNumber, type Draft, type FieldSpec, optional } from "#ui/forms/use-form.ts";
import { numberFromText } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

type Placed = Pick<ShowSummary, "placement" | "firstId">;
type NumberField = "north" | "east" | "up" | "bearing" | "firstId";
type Field = NumberField | "place" | "altitude";

/** The form's fields. The height is asked for, and needed, only while there is a GPS origin. */
export function placementFields(show: Placed, draft: Draft): Record<Field, FieldSpec> {
  const text = strings();
  const saved = savedTexts(show);
  const number = (name: NumberField): FieldSpec => ({
    label: text[name],
    saved: saved[name],
    parse: asNumber(text.notNumber(text[name])),
  });
  const hasOrigin = (draft.place ?? saved.place).trim() !== "";
  return {
    north: number("north"),
    east: number("east"),
    up: number("up"),
    bearing: number("bearing"),
    firstId: number("firstId"),
    place: { label: text.place, saved: saved.place, example: text.atAnchor, parse: optional(asPlace) },
    altitude: {
      label: text.altitude,
      unit: "m",
      saved: saved.altitude,
      parse: hasOrigin ? asNumber(placeStrings().badAltitude) : String,
    },
  };
}

export function originTexts(origin: ShowSummary["location"]): Record<"place" | "altitude", string> {
  return { place: origin ? `${origin.latitude}, ${origin.longitude}` : "", altitude: `${origin?.altitudeM ?? ""}` };
}

/** Only what was typed, so that a colleague's change to the rest stays. */
export function changeFrom(show: Placed, draft: Draft): ShowChange {
  const texts = { ...savedTexts(show), ...draft };
  const isTyped = (...fields: Field[]): boolean => fields.some((field) => field in draft);
  const number = (field: Field): number => numberFromText(texts[field]);
  const place = placeFromText(texts.place);
  const placement = {
    ...(isTyped("north", "east", "up") && {
      offsetCm: { x: number("north") * 100, y: number("east") * 100, z: number("up") * 100 },
    }),
    ...(isTyped("bearing") && { bearingDeg: number("bearing") }),
    ...(isTyped("place", "altitude") && { origin: place ? { ...place, altitudeM: number("altitude") } : null }),
  };
  return { placement, ...(isTyped("firstId") && { firstId: number("firstId") }) };
}

function savedTexts({ placement: { offsetCm, bearingDeg, origin }, firstId }: Placed): Record<Field, string> {
  const metres = (lengthCm: number): string => `${Number((lengthCm / 100).toFixed(4))}`;
  return {
    north: metres(offsetCm.x),
    east: metres(offsetCm.y),
    up: metres(offsetCm.z),
    bearing: `${bearingDeg}`,
    firstId: `${firstId}`,
    ...originTexts(origin),
  };
}
