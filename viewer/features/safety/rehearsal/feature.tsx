import "./rehearsal.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { usePoll } from "#session/link/use-poll.ts";
import { perSession, useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { FlightTab } from "./flight-tab.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";
import { zoneFinderOf } from "./zone-finder.ts";
import { zoneLayer } from "./zone-layer.ts";
import { ZoneTab } from "./zone-tab.tsx";

const REHEARSE = { id: "rehearse", dock: "right" } as const;

type RehearseTab = "flight" | "dropZone";

const rehearseTabOf = perSession(() => signal<RehearseTab>("flight"));

const POLL_MS = 500;
const ZONE_POLL_MS = 3000;

const TABS: Tab<RehearseTab>[] = [
  { id: "flight", title: () => strings().tabs.flight, Body: FlightTab },
  { id: "dropZone", title: () => strings().tabs.dropZone, Body: ZoneTab },
];

export const rehearsal: Feature = ({ scene }) => ({
  layers: [zoneLayer(scene)],
  slots: { showActions: [RehearseButton] },
  panels: [
    {
      ...REHEARSE,
      key: "`",
      icon: "M2.5 7.5h8a2.2 2.2 0 1 0-2.1-2.9M2.5 10.5h12.6a2.3 2.3 0 1 0-2.1-3.2M2.5 13.5h7.6a2 2 0 1 1-1.9 2.7",
      title: () => strings().title,
      Body: RehearsePanel,
    },
  ],
});

function RehearsePanel(): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const { link } = session;
  const state = rehearsalStateOf(scene);
  usePoll(link, "rehearsal", POLL_MS, () => state.readRehearsal());
  usePoll(link, "simulator", POLL_MS, () => state.readSimulator());
  const showId = state.show()?.id;
  usePoll(link, showId ?? "", ZONE_POLL_MS, async () => showId && zoneFinderOf(scene).read(showId));
  if (!link.connected.value) return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
  return <Tabs label={strings().title} tabs={TABS} chosen={rehearseTabOf(session)} />;
}

function RehearseButton({ show }: { show: ShowSummary }): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const open = (): void => {
    rehearsalStateOf(scene).chosenId.value = show.id;
    rehearseTabOf(session).value = "flight";
    session.layout.show(REHEARSE);
  };
  return <Button label={strings().rehearseMenu} class="raised" disabled={show.isRecording} onClick={open} />;
}
