import "./shell/theme.css";
import { render } from "preact";
import { FEATURES } from "./features.ts";
import { Console } from "./shell/console.tsx";
import { listenForShortcuts } from "./shell/shortcuts.ts";
import type { Cost } from "./stage/cost-meter.ts";
import { openStation, StationContext } from "./station.ts";

declare global {
  interface Window {
    /** For the benchmark, and for anyone who wonders what the page costs. */
    swarmstage: { cost(): Cost };
  }
}

const station = openStation(new URL(".", location.href).href);
for (const feature of FEATURES) for (const layer of feature.layers?.(station) ?? []) station.view.add(layer);
listenForShortcuts(station, FEATURES);
window.swarmstage = { cost: () => station.meter.read() };

document.body.append(station.view.canvas, station.music.track.player);
render(
  <StationContext.Provider value={station}>
    <Console features={FEATURES} />
  </StationContext.Provider>,
  document.body.appendChild(document.createElement("div")),
);
