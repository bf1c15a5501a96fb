import type { JSX } from "preact";
import { DAYLIGHT, type TimeOfDay } from "#scene/sky/daylight.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { FilesTab } from "./files-tab.tsx";
import { GroundTab } from "./ground-tab.tsx";
import { HazeSlider } from "./haze-slider.tsx";
import { MapsTab } from "./maps-tab.tsx";
import { MessageList } from "./message-list.tsx";
import { ModelsTab } from "./models-tab.tsx";
import { panelStateOf, TAB_IDS, type TabId } from "./panel-state.ts";
import { PlacesTab } from "./places-tab.tsx";
import { strings } from "./strings.ts";
import { TilesTab } from "./tiles-tab.tsx";
import { UploadProgress } from "./upload.tsx";

const BODIES = {
  models: ModelsTab,
  maps: MapsTab,
  ground: GroundTab,
  tiles: TilesTab,
  places: PlacesTab,
  files: FilesTab,
};
const TABS = TAB_IDS.map((id): Tab<TabId> => ({ id, title: () => strings().tabs[id], Body: () => <Page id={id} /> }));

function Page({ id }: { id: TabId }): JSX.Element {
  const Body = BODIES[id];
  return (
    <>
      <MessageList omitsTileset={id === "tiles"} />
      <Body />
      {id === "ground" && <HazeSlider />}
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
          <fieldset class="beside-title" aria-label={text.timeOfDay}>
            {(Object.keys(DAYLIGHT) as TimeOfDay[]).map((timeOfDay) => (
              <button
                key={timeOfDay}
                type="button"
                aria-pressed={timeOfDay === venue.timeOfDay}
                onClick={() => command.run(() => panel.change(() => ({ timeOfDay })))}
              >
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
