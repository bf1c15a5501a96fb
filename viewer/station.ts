import { effect, type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { OrbitRig } from "./camera/orbit-rig.ts";
import { Coloring } from "./coloring/coloring.ts";
import { switchLanguage } from "./language/strings.ts";
import { Link } from "./link/link.ts";
import { Music } from "./music/music.ts";
import { TrafficHistory } from "./network/history.ts";
import { AircraftGuard } from "./ownership/aircraft-guard.ts";
import { Access } from "./people/access.ts";
import { SettingsStore } from "./settings/store.ts";
import { Layout } from "./shell/layout.ts";
import { CostMeter } from "./stage/cost-meter.ts";
import { StageView } from "./stage/stage-view.ts";
import { Views } from "./stations/views.ts";
import { followLink } from "./swarm/follow-link.ts";
import type { ShownSwarm } from "./swarm/shown-swarm.ts";
import { SystemForm } from "./system/form.ts";
import { Playback } from "./timeline/playback.ts";
import { TimeAxis } from "./timeline/time-axis.ts";
import { Trails } from "./trails/trails.ts";

/** What the features of one open page share. */
export interface Station {
  link: Link;
  settings: SettingsStore;
  layout: Layout;
  swarm: ShownSwarm;
  coloring: Coloring;
  trails: Trails;
  view: StageView;
  director: OrbitRig;
  views: Views;
  meter: CostMeter;
  selectedId: Signal<number | undefined>;
  /** The text in the fleet's search box. */
  fleetQuery: Signal<string>;
  history: TrafficHistory;
  /** Kept here, so that closing the panel loses nothing that was typed. */
  systemForm: SystemForm;
  aircraftGuard: AircraftGuard;
  access: Access;
  playback: Playback;
  timeAxis: TimeAxis;
  music: Music;
}

export function openStation(gatewayUrl: string): Station {
  const meter = new CostMeter();
  const settings = new SettingsStore(() => localStorage, navigator.language);
  // Before the link, which names a new station in this language.
  effect(() => switchLanguage(settings.current.value.language));
  const link = new Link(gatewayUrl, meter);
  const layout = new Layout(innerWidth, innerHeight);
  const { swarm } = link.stage.inboxes.frame;
  const view = new StageView(meter);
  const trails = new Trails();
  const director = new OrbitRig(view, swarm, trails, layout);
  const history = new TrafficHistory();
  const aircraftGuard = new AircraftGuard();
  const access = new Access(link.stage);
  const playback = new Playback(link, aircraftGuard, access);
  view.add(followLink(trails, link, settings));
  view.add(director);
  link.stage.on("status", ({ stats }) => history.add(performance.now(), stats));
  effect(() => view.darkroom.haze.lightFor(link.venue.value?.timeOfDay));
  effect(() => {
    layout.fleetColumns.value = { aircraft: link.hasAircraft.value, owner: link.hasDriven.value };
  });
  return {
    link,
    settings,
    layout,
    swarm,
    coloring: new Coloring(),
    trails,
    view,
    director,
    views: new Views(),
    meter,
    selectedId: signal(),
    fleetQuery: signal(""),
    history,
    systemForm: new SystemForm(link.stage),
    aircraftGuard,
    access,
    playback,
    timeAxis: new TimeAxis(),
    music: new Music(link, playback, settings),
  };
}

export const StationContext = createContext<Station | undefined>(undefined);

export function useStation(): Station {
  const station = useContext(StationContext);
  if (!station) throw new Error("useStation needs a StationContext above it.");
  return station;
}
