import "./scenery.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { perSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { tilesOf } from "../tiles/tiles-state.ts";
import { PlaceLabels } from "./labels.tsx";
import { MessageList } from "./message-list.tsx";

/** The names in the notice that was last closed. It stays closed until they change. */
const dismissedOf = perSession(() => signal(""));

export const scenery: Feature = ({ scene }) => ({
  layers: [scene.scenery.venueLayer, tilesOf(scene).layer],
  panels: { scenery: lazy(async () => (await import("./scenery-panel.tsx")).SceneryPanel) },
  slots: { overlays: [AssetNotice], stageMarks: [PlaceLabels] },
});

/** Lists the assets that could not be shown, unless the Scenery panel is open. */
function AssetNotice(): JSX.Element | null {
  const { session, scenery } = useScene();
  const messages = scenery.messages.all.value;
  const dismissed = dismissedOf(session);
  const names = messages.map(({ name }) => name).join("\n");
  if (messages.length === 0 || names === dismissed.value || session.layout.shows("scenery")) return null;
  return (
    <div class="asset-notice surface">
      <MessageList />
      <Button label={commonStrings().close} class="raised" onClick={() => (dismissed.value = names)} />
    </div>
  );
}
