import "./shell/theme.css";
import { render } from "preact";
import { FEATURES } from "./features.ts";
import { enter } from "./people/entrance.tsx";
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

const gatewayUrl = new URL(".", location.href).href;
const root = document.body.appendChild(document.createElement("div"));
const session = await enter(gatewayUrl, root);

const station = openStation(gatewayUrl);
station.access.session.value = session;
for (const feature of FEATURES) for (const layer of feature.layers?.(station) ?? []) station.view.add(layer);
for (const feature of FEATURES) station.views.add(feature.view?.(station) ?? {});
for (const feature of FEATURES) feature.start?.(station);
listenForShortcuts(station, FEATURES);
window.swarmstage = { cost: () => station.meter.read() };

root.before(station.view.canvas, station.music.track.player);
render(
  <StationContext.Provider value={station}>
    <Console features={FEATURES} />
  </StationContext.Provider>,
  root,
);
