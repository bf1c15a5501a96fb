import "./people.css";
import type { JSX } from "preact";
import type { Feature } from "../shell/feature.ts";
import { type Tab, Tabs } from "../shell/tabs.tsx";
import { ShowControlTab } from "../show-control/show-control-tab.tsx";
import { useStation } from "../station.ts";
import { StationsTab } from "../stations/stations-tab.tsx";
import { ICONS } from "./icons.ts";
import { VENUE, type VenueTab, venueTabOf } from "./place.ts";
import { strings } from "./strings.ts";

const TABS: Tab<VenueTab>[] = [
  { id: "stations", title: () => strings().tabs.stations, Body: StationsTab },
  { id: "control", title: () => strings().tabs.control, Body: ShowControlTab },
];

export const people: Feature = {
  panels: [{ ...VENUE, key: ";", icon: ICONS.venue, title: () => strings().title, Body: VenuePanel }],
};

function VenuePanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={venueTabOf(useStation())} />;
}
