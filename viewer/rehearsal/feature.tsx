import "./rehearsal.css";
import type { JSX } from "preact";
import { usePoll } from "../link/use-poll.ts";
import type { Feature } from "../shell/feature.ts";
import { strings as shellStrings } from "../shell/strings.ts";
import { type Tab, Tabs } from "../shell/tabs.tsx";
import { useStation } from "../station.ts";
import { deskOf } from "./desk.ts";
import { FlightTab } from "./flight-tab.tsx";
import { REHEARSE, type RehearseTab, rehearseTabOf } from "./place.ts";
import { strings } from "./strings.ts";
import { zoneFinderOf } from "./zone-finder.ts";
import { zoneLayer } from "./zone-layer.ts";
import { ZoneTab } from "./zone-tab.tsx";

const POLL_MS = 500;
const ZONE_POLL_MS = 3000;

const TABS: Tab<RehearseTab>[] = [
  { id: "flight", title: () => strings().tabs.flight, Body: FlightTab },
  { id: "dropZone", title: () => strings().tabs.dropZone, Body: ZoneTab },
];

export const rehearsal: Feature = {
  layers: (station) => [zoneLayer(station)],
  panels: [
    {
      ...REHEARSE,
      key: "`",
      icon: "M2.5 7.5h8a2.2 2.2 0 1 0-2.1-2.9M2.5 10.5h12.6a2.3 2.3 0 1 0-2.1-3.2M2.5 13.5h7.6a2 2 0 1 1-1.9 2.7",
      title: () => strings().title,
      Body: RehearsePanel,
    },
  ],
};

function RehearsePanel(): JSX.Element {
  const station = useStation();
  const { link } = station;
  const desk = deskOf(station);
  usePoll(link, "rehearsal", POLL_MS, () => desk.readRehearsal());
  usePoll(link, "simulator", POLL_MS, () => desk.readSimulator());
  const showId = desk.show()?.id;
  usePoll(link, showId ?? "", ZONE_POLL_MS, async () => showId && zoneFinderOf(station).read(showId));
  if (!link.connected.value) return <p class="panel-body hint">{shellStrings().unknownOffline}</p>;
  return <Tabs label={strings().title} tabs={TABS} chosen={rehearseTabOf(station)} />;
}
