import type { JSX } from "preact";
import { DAYLIGHT, type TimeOfDay } from "#scene/sky/daylight.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { FilesTab } from "./files-tab.tsx";
import { GroundTab } from "./ground-tab.tsx";
import { MessageList } from "./message-list.tsx";
import { ModelsTab } from "./models-tab.tsx";
import { panelStateOf, TAB_IDS, type TabId } from "./panel-state.ts";
import { PlacesTab } from "./places-tab.tsx";
import { strings } from "./strings.ts";
import { TilesTab } from "./tiles-tab.tsx";
import { UploadProgress } from "./upload.tsx";

const TIME_ICONS: Record<TimeOfDay, string> = {
  night: "M16 12A6.5 6.5 0 0 1 8 4a6.5 6.5 0 1 0 8 8",
  dusk: "M2.5 14h15M6 14a4 4 0 0 1 8 0M10 5.5V7M4 8l1 1M16 8l-1 1M7 17h6",
  day: "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6M10 2.5V4M10 16v1.5M2.5 10H4M16 10h1.5M4.7 4.7l1 1M14.3 14.3l1 1M4.7 15.3l1-1M14.3 5.7l1-1",
};

const BODIES = { models: ModelsTab, ground: GroundTab, tiles: TilesTab, places: PlacesTab, files: FilesTab };
const TABS = TAB_IDS.map((id): Tab<TabId> => ({ id, title: () => strings().tabs[id], Body: () => <Page id={id} /> }));

function Page({ id }: { id: TabId }): JSX.Element {
  const Body = BODIES[id];
  return (
    <>
      <MessageList omitsTileset={id === "tiles"} />
      <Body />
    </>
  );
}

export function SceneryPanel(): JSX.Element {
  const session = useSession();
  const panel = panelStateOf(session);
  const command = useCommand();
  const venue = session.link.venue.value;
  const text = strings();
  if (!venue) return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
  return (
    <>
      <div class="panel-body scenery-head">
        <WhyNot needs="patchVenue" />
        <Allowed needs="patchVenue">
          <fieldset class="times-of-day" aria-label={text.timeOfDay}>
            {(Object.keys(DAYLIGHT) as TimeOfDay[]).map((timeOfDay) => (
              <button
                key={timeOfDay}
                type="button"
                aria-pressed={timeOfDay === venue.timeOfDay}
                onClick={() => command.run(() => panel.change(() => ({ timeOfDay })))}
              >
                <Icon path={TIME_ICONS[timeOfDay]} />
                {text.times[timeOfDay]}
              </button>
            ))}
          </fieldset>
        </Allowed>
        <Refusal error={command.error} />
        <UploadProgress />
      </div>
      <Tabs label={text.title} tabs={TABS} chosen={panel.tab} />
    </>
  );
}
