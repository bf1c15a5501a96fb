import type { JSX } from "preact";
import { encode } from "uqr";

/** The standard's quiet zone, in modules. */
const QR_BORDER = 4;

/** Dark on light, whatever the theme: not every scanner reads the reverse. */
export function QrCode({ text, label }: { text: string; label: string }): JSX.Element {
  const { data, size } = encode(text, { ecc: "M", border: QR_BORDER });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr-code" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges">
      <path d={squares.join("")} />
    </svg>
  );
}
