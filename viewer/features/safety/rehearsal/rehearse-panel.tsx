import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { usePoll } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { FlightTab } from "./flight-tab.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";
import { type RehearseTab, rehearseTabOf } from "./tabs.ts";
import { ZONE_POLL_MS, zoneFinderOf } from "./zone-finder.ts";
import { ZoneTab } from "./zone-tab.tsx";

const POLL_MS = 500;

const TABS: Tab<RehearseTab>[] = [
  { id: "flight", title: () => strings().tabs.flight, Body: FlightTab },
  { id: "dropZone", title: () => strings().tabs.dropZone, Body: ZoneTab },
];

export function RehearsePanel(): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const { link } = session;
  const state = rehearsalStateOf(scene);
  usePoll(link, "rehearsal", POLL_MS, () => state.readRehearsal());
  usePoll(link, "simulator", POLL_MS, () => state.readSimulator());
  const showId = state.show()?.id;
  usePoll(link, showId ?? "", ZONE_POLL_MS, async () => showId && zoneFinderOf(scene).read(showId));
  if (!link.connected.value) return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
  return (
    <div class="rehearse-panel">
      <Tabs label={strings().title} tabs={TABS} chosen={rehearseTabOf(session)} />
    </div>
  );
}
