import { numberFromText } from "../language/quantities.ts";
import { defineStrings } from "../language/strings.ts";
import { Invalid } from "./use-form.ts";

export const placeStrings = defineStrings(
  {
    badPlace: "Write two numbers in degrees, latitude first, like 39.9042, 116.4074.",
    badAltitude: "Write the ground's height above sea level in metres, like 50.",
  },
  {
    badPlace: "请输入两个以度为单位的数字，纬度在前，如 39.9042, 116.4074。",
    badAltitude: "请输入地面的海拔（米），如 50。",
  },
);

/** Reads "39.9042, 116.4074" as maps copy it, or "33.86° S 151.21° E". The gateway checks ranges. */
export function placeFromText(text: string): { latitude: number; longitude: number } | undefined {
  const plain = text.normalize("NFKC").replace(/[()°]/g, " ").trim().toUpperCase();
  const match = /^([^\s,;NS]+)\s*([NS])?\s*[\s,;]\s*([^\s,;EW]+)\s*([EW])?$/.exec(plain);
  if (!match) return undefined;
  const latitude = angleOf(match[1], match[2]);
  const longitude = angleOf(match[3], match[4]);
  return Number.isNaN(latitude + longitude) ? undefined : { latitude, longitude };
}

export function asPlace(text: string): { latitude: number; longitude: number } | Invalid {
  return placeFromText(text) ?? new Invalid(placeStrings().badPlace);
}

function angleOf(figure: string, hemisphere: string | undefined): number {
  const angleDeg = numberFromText(figure);
  if (!hemisphere) return angleDeg;
  // A minus sign beside a letter could mean either side.
  if (angleDeg < 0) return NaN;
  return hemisphere === "S" || hemisphere === "W" ? -angleDeg : angleDeg;
}
