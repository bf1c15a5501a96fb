import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { perSession, useSession } from "#session/session.ts";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { TrackedTab } from "../tracked/tracked-tab.tsx";
import { DirectorTab } from "./director-tab.tsx";
import { strings } from "./strings.ts";

type CamerasTab = "director" | "tracked";

const TABS: Tab<CamerasTab>[] = [
  { id: "director", title: () => strings().tabs.director, Body: DirectorTab },
  { id: "tracked", title: () => strings().tabs.tracked, Body: TrackedTab },
];
const tabOf = perSession(() => signal<CamerasTab>("director"));

export function CamerasPanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={tabOf(useSession())} />;
}
