import "./people.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { LogTab } from "../log/log-tab.tsx";
import { ShowControlTab } from "../show-control/show-control-tab.tsx";
import { StationsTab } from "../stations/stations-tab.tsx";
import { HoldControl, HoldRequests } from "./hold.tsx";
import { LockSign } from "./lock.tsx";
import { PeopleTab } from "./people-tab.tsx";
import { NewTokenDialog } from "./share-dialog.tsx";
import { strings } from "./strings.ts";
import { VENUE, type VenueTab, venueTabOf } from "./tabs.ts";

const ICON =
  "M7.5 9a2.7 2.7 0 1 0 0-5.4 2.7 2.7 0 0 0 0 5.4M2.5 16.5c0-3 2.2-4.8 5-4.8s5 1.8 5 4.8M13 3.8a2.7 2.7 0 0 1 0 5M14.8 12.1c1.6.7 2.7 2.2 2.7 4.4";

const TABS: Tab<VenueTab>[] = [
  { id: "stations", title: () => strings().tabs.stations, Body: StationsTab },
  { id: "people", title: () => strings().tabs.people, Body: PeopleTab },
  { id: "control", title: () => strings().tabs.control, Body: ShowControlTab },
  { id: "log", title: () => strings().tabs.log, Body: LogTab },
];

export const people: Feature = () => ({
  panels: [{ ...VENUE, key: ";", icon: ICON, title: () => strings().title, Body: VenuePanel }],
  slots: { topBar: [LockSign], overlays: [HoldRequests], page: [NewTokenDialog], transportStatus: [HoldControl] },
});

function VenuePanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={venueTabOf(useSession())} />;
}
