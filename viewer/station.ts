import { effect, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { CameraDirector } from "./camera/director.ts";
import { language } from "./language/strings.ts";
import { Link } from "./link/link.ts";
import { SettingsStore } from "./settings/store.ts";
import { Layout } from "./shell/layout.ts";
import { CostMeter } from "./stage/cost-meter.ts";
import { StageView } from "./stage/stage-view.ts";
import { followLink } from "./swarm/follow-link.ts";
import { ShownSwarm } from "./swarm/shown-swarm.ts";

/** What the features of one open page share. */
export interface Station {
  link: Link;
  settings: SettingsStore;
  layout: Layout;
  swarm: ShownSwarm;
  view: StageView;
  director: CameraDirector;
  meter: CostMeter;
  selectedId: Signal<number | undefined>;
}

export function openStation(gatewayUrl: string): Station {
  const meter = new CostMeter();
  const link = new Link(gatewayUrl, meter);
  const settings = new SettingsStore(() => localStorage, navigator.language);
  const layout = new Layout(innerWidth);
  const swarm = new ShownSwarm();
  const view = new StageView(meter);
  const director = new CameraDirector(view, swarm, layout);
  view.add(director);
  followLink(swarm, link, settings);
  effect(() => {
    language.value = settings.current.value.language;
    document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
  });
  return { link, settings, layout, swarm, view, director, meter, selectedId: signal() };
}

export const StationContext = createContext<Station | undefined>(undefined);

export function useStation(): Station {
  const station = useContext(StationContext);
  if (!station) throw new Error("useStation needs a StationContext above it.");
  return station;
}
