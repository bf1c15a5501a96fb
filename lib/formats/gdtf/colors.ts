import type { Triple } from "#model/lighting/transform.ts";
import type { XmlElement } from "./xml-tree.ts";

/** GDTF's default for a lamp, which is drawn as white. */
export const WHITE_KELVIN = 6000;
const PRIMARIES_NM = [610, 550, 465];
/** The second radiation constant, in nanometre kelvins. */
const PLANCK_NM_K = 1.4388e7;

/** CIE `x,y,Y`, with Y in per cent, as linear sRGB. Unset if the text is empty or names no colour. */
export function colorOf(element: XmlElement, text = element.get("Color")): Triple | undefined {
  if (text === "" || text === "None") return undefined;
  const [x, y, percent] = element.numbers("Color", text, 3);
  if (y <= 0) return undefined;
  const Y = percent / 100;
  const [X, Z] = [(x * Y) / y, ((1 - x - y) * Y) / y];
  const rgb = [
    3.2406 * X - 1.5372 * Y - 0.4986 * Z,
    -0.9689 * X + 1.8758 * Y + 0.0415 * Z,
    0.0557 * X - 0.204 * Y + 1.057 * Z,
  ];
  return scaled(rgb, Math.max(1, ...rgb));
}

/** The same hue with its strongest primary at 1. Unset for black. */
export function atFullLevel(color: Triple | undefined): Triple | undefined {
  return color?.some((level) => level > 0) ? scaled(color, Math.max(...color)) : undefined;
}

/** A black body, as seen by an eye that takes `WHITE_KELVIN` for white. */
export function lampColor(kelvin: number): Triple {
  const lampK = kelvin < 1000 ? WHITE_KELVIN : kelvin;
  const rgb = PRIMARIES_NM.map(
    (nm) => Math.expm1(PLANCK_NM_K / nm / WHITE_KELVIN) / Math.expm1(PLANCK_NM_K / nm / lampK),
  );
  return scaled(rgb, Math.max(...rgb));
}

/** Three decimals are finer than a screen shows, and make CIE's white exactly 1, 1, 1. */
function scaled(rgb: number[], peak: number): Triple {
  const [r, g, b] = rgb.map((level) => Math.round((Math.max(level, 0) / peak) * 1000) / 1000);
  return [r, g, b];
}
