import { effect } from "@preact/signals";
import type { VenueMap } from "#contract/api/map-schemas.ts";
import type { Link } from "#session/link/link.ts";
import type { Viewport } from "../viewport/viewport.ts";
import { imageryOf } from "./map-layer.ts";

/** The credits of the maps that are drawn, as one line. Maps of heights count once there is terrain. */
export function attributionOf(venue: { maps: VenueMap[]; terrain: object | null } | undefined): string {
  const drawn = venue?.terrain ? venue.maps : imageryOf(venue);
  return [...new Set(drawn.map(({ attribution }) => attribution))].filter(Boolean).join(" · ");
}

/** Keeps the maps' attribution in the picture's bottom right corner: on the console, a kiosk and the programme alike. */
export function showAttribution({ venue }: Link, { canvas, size }: Viewport): void {
  const line = Object.assign(document.createElement("small"), { className: "map-attribution" });
  line.style.cssText = `position: fixed; translate: -100% -100%; width: max-content; box-sizing: border-box;
    padding: 0 4px; background: #05070fcc; color: #c5cddd; font: 10px/12px system-ui, sans-serif; pointer-events: none`;
  effect(() => {
    const { width, height } = size.value;
    line.textContent = attributionOf(venue.value);
    if (!line.textContent) return line.remove();
    const [left, top] = [canvas.offsetLeft + width, canvas.offsetTop + height];
    Object.assign(line.style, { left: `${left}px`, top: `${top}px`, maxWidth: `${width}px` });
    canvas.after(line);
  });
}
