import "./scenery.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { DAYLIGHT, type TimeOfDay } from "#scene/sky/daylight.ts";
import type { Action } from "#session/layout/action.ts";
import { perSession, type Session } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { tilesOf } from "../tiles/tiles-state.ts";
import { TilesetLoading } from "../tiles/tileset-loading.tsx";
import { PlaceLabels } from "./labels.tsx";
import { panelStateOf, TAB_IDS, type TabId } from "./panel-state.ts";
import { strings } from "./strings.ts";

/** The names in the notice that was last closed. It stays closed until they change. */
const dismissedOf = perSession(() => signal(""));

export const scenery: Feature = ({ session, scene }) => ({
  layers: [scene.scenery.venueLayer, tilesOf(scene).layer],
  panels: { scenery: lazy(async () => (await import("./scenery-panel.tsx")).SceneryPanel) },
  slots: { stageNotes: [AssetNotice], stageMarks: [PlaceLabels] },
  actions: () => sceneryActions(session),
});

function sceneryActions(session: Session): Action[] {
  const panel = panelStateOf(session);
  const text = strings();
  const openTab = (id: TabId): Action => ({
    label: text.actions[id],
    run() {
      panel.tab.value = id;
      session.layout.show("scenery");
    },
  });
  const setTime = (timeOfDay: TimeOfDay): Action => ({
    label: text.setTime(text.times[timeOfDay]),
    needs: "patchVenue",
    run: () => panel.change(() => ({ timeOfDay })),
  });
  return [...TAB_IDS.map(openTab), ...(Object.keys(DAYLIGHT) as TimeOfDay[]).map(setTime)];
}

/** Names the assets that are loading or could not be shown, in one line, unless the Scenery panel is open. */
function AssetNotice(): JSX.Element | null {
  const { session, scenery } = useScene();
  const messages = scenery.messages.all.value;
  const dismissed = dismissedOf(session);
  const names = messages.map(({ name }) => name).join("\n");
  const isNews = messages.length > 0 && names !== dismissed.value;
  if (session.layout.shows("scenery") || !(isNews || scenery.isLoading.value)) return null;
  if (!isNews) {
    return (
      <div class="asset-notice stage-note surface">
        <TilesetLoading />
      </div>
    );
  }
  const line = messages.map(({ name, text }) => strings().assetNote(name, text())).join(" ");
  return (
    <div class="asset-notice stage-note surface">
      <p class="warning" role="alert" title={line}>
        {line}
      </p>
      <Button label={strings().openScenery} class="raised" onClick={() => session.layout.show("scenery")} />
      <Button label={commonStrings().close} onClick={() => (dismissed.value = names)} />
    </div>
  );
}
