import { encode } from "uqr";

/** The standard's quiet zone, in modules. */
const BORDER = 4;

/** The dark modules of a QR code as an SVG path, in a square view box of `size`. */
export function qrPath(text: string): { path: string; size: number } {
  const { data, size } = encode(text, { ecc: "M", border: BORDER });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return { path: squares.join(""), size };
}
