import type { ShowChange, ShowSummary } from "#client/index.ts";
import { placeFromText } from "#ui/forms/place.ts";
import { numberFromText } from "#ui/language/quantities.ts";

/** As typed. Lengths are in metres. */
export type PlacementFields = Record<"north" | "east" | "up" | "bearing" | "place" | "altitude" | "firstId", string>;
type Field = keyof PlacementFields;

export function fieldsOf({ placement, firstId }: Pick<ShowSummary, "placement" | "firstId">): PlacementFields {
  const { offsetCm, bearingDeg, origin } = placement;
  const metres = (lengthCm: number): string => `${Number((lengthCm / 100).toFixed(4))}`;
  return {
    north: metres(offsetCm.x),
    east: metres(offsetCm.y),
    up: metres(offsetCm.z),
    bearing: `${bearingDeg}`,
    ...originFields(origin),
    firstId: `${firstId}`,
  };
}

export function originFields(origin: ShowSummary["location"]): Pick<PlacementFields, "place" | "altitude"> {
  return { place: origin ? `${origin.latitude}, ${origin.longitude}` : "", altitude: `${origin?.altitudeM ?? ""}` };
}

/** Only what was changed, so that a colleague's change to the rest stays. */
export function changeFrom(opened: PlacementFields, typed: PlacementFields): ShowChange {
  const changed = (...fields: Field[]): boolean => fields.some((field) => typed[field] !== opened[field]);
  const number = (field: Field): number => numberFromText(typed[field]);
  const place = placeFromText(typed.place);
  const placement = {
    ...(changed("north", "east", "up") && {
      offsetCm: { x: number("north") * 100, y: number("east") * 100, z: number("up") * 100 },
    }),
    ...(changed("bearing") && { bearingDeg: number("bearing") }),
    ...(changed("place", "altitude") && { origin: place ? { ...place, altitudeM: number("altitude") } : null }),
  };
  return { placement, ...(changed("firstId") && { firstId: number("firstId") }) };
}
