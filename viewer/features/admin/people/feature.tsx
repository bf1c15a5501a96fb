import "./people.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { LogTab } from "../log/log-tab.tsx";
import { ShowControlTab } from "../show-control/show-control-tab.tsx";
import { StationsTab } from "../stations/stations-tab.tsx";
import { HoldControl, HoldRequests } from "./hold.tsx";
import { ICONS } from "./icons.ts";
import { LockSign } from "./lock.tsx";
import { PeopleTab } from "./people-tab.tsx";
import { NewTokenDialog } from "./share-dialog.tsx";
import { strings } from "./strings.ts";
import { VENUE, type VenueTab, venueTabOf } from "./tabs.ts";

const TABS: Tab<VenueTab>[] = [
  { id: "stations", title: () => strings().tabs.stations, Body: StationsTab },
  { id: "people", title: () => strings().tabs.people, Body: PeopleTab },
  { id: "control", title: () => strings().tabs.control, Body: ShowControlTab },
  { id: "log", title: () => strings().tabs.log, Body: LogTab },
];

export const people: Feature = () => ({
  panels: [{ ...VENUE, key: ";", icon: ICONS.venue, title: () => strings().title, Body: VenuePanel }],
  slots: { topBar: [LockSign], overlays: [HoldRequests], page: [NewTokenDialog], transportStatus: [HoldControl] },
});

function VenuePanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={venueTabOf(useSession())} />;
}
