import type { JSX } from "preact";
import { qrPath } from "#core/charts/qr-path.ts";

/** Dark on light, whatever the theme: not every scanner reads the reverse. */
export function QrCode({ text, label }: { text: string; label: string }): JSX.Element {
  const { path, size } = qrPath(text);
  return (
    <svg class="qr-code" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`} shape-rendering="crispEdges">
      <path fill="#fff" d={`M0 0h${size}v${size}H0z`} />
      <path fill="#000" d={path} />
    </svg>
  );
}
