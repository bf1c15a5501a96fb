import "./rig.css";
import { signal } from "@preact/signals";
import { createContext, type JSX } from "preact";
import { useContext, useRef } from "preact/hooks";
import type { RigSummary } from "#contract/api/rig-schemas.ts";
import { WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { panelTitles } from "#session/layout/panels.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { perSession, useSession } from "#session/session.ts";
import { Notes } from "#ui/widgets/notes.tsx";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { AddTab } from "./add-tab.tsx";
import { FixturesTab } from "./fixtures-tab.tsx";
import { ImportFiles } from "./import-files.tsx";
import { PlaceTab } from "./place-tab.tsx";
import { ProfilesTab } from "./profiles-tab.tsx";
import { strings } from "./strings.ts";

/** It is also read at each change, which the venue tells of. */
const POLL_MS = 60_000;

const BODIES = { fixtures: FixturesTab, add: AddTab, profiles: ProfilesTab, place: PlaceTab, notes: NotesTab };
type TabId = keyof typeof BODIES;

const tabOf = perSession(() => signal<TabId>("fixtures"));
const ShownRig = createContext<RigSummary | undefined>(undefined);
const PAGES = (Object.keys(BODIES) as TabId[]).map((id) => ({ id, Body: () => <Page id={id} /> }));

export function RigPanel(): JSX.Element {
  const session = useSession();
  const { link } = session;
  const venue = link.venue.value;
  const reading = usePoll(link, JSON.stringify([venue?.siteId, venue?.rig]), POLL_MS, () => link.stage.getRig());
  // The last answer stays while the next is on its way, so that a list keeps its place and a form its text.
  const latest = useRef<RigSummary | undefined>(undefined);
  if (reading) latest.current = valueIn(reading);
  const rig = latest.current;
  const text = strings();
  const titleOf = (id: TabId): string =>
    id === "notes" && rig?.notes.length ? `${text.tabs.notes} (${rig.notes.length})` : text.tabs[id];
  const tabs = PAGES.map((page): Tab<TabId> => ({ ...page, title: () => titleOf(page.id) }));
  return (
    <ShownRig.Provider value={rig}>
      <div class="panel-body rig-head">
        <WhyNot needs="importRig" />
        <ImportFiles />
        <PollFailure reading={reading} />
        {reading && !rig && venue?.rig && (
          <CommandButton {...text.clear} look="raised" needs="clearRig" run={() => link.stage.clearRig()} />
        )}
      </div>
      {rig && <Tabs key={venue?.siteId} label={panelTitles().rig} tabs={tabs} chosen={tabOf(session)} />}
    </ShownRig.Provider>
  );
}

function Page({ id }: { id: TabId }): JSX.Element | undefined {
  const tab = tabOf(useSession());
  const rig = useContext(ShownRig);
  const Body = BODIES[id];
  if (rig && !rig.id && id !== "add") return <p class="hint">{strings().empty}</p>;
  return rig && <Body rig={rig} onAdded={() => (tab.value = "fixtures")} />;
}

function NotesTab({ rig }: { rig: RigSummary }): JSX.Element {
  return rig.notes.length > 0 ? <Notes notes={rig.notes} /> : <p class="hint">{strings().noNotes}</p>;
}
