import "./venue.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "../shell/feature.ts";
import { strings as shellStrings } from "../shell/strings.ts";
import { useStation } from "../station.ts";
import { PlaceLabels } from "./labels.tsx";
import { MessageList } from "./message-list.tsx";
import { SCENERY_PANEL } from "./panel/scenery-panel.tsx";
import { venueOf } from "./venue-state.ts";

/** The names in the notice that was last closed. It stays closed until they change. */
const dismissed = signal("");

export const venue: Feature = {
  layers: (station) => [venueOf(station).dressing],
  panels: [SCENERY_PANEL],
  Overlay: AssetNotice,
  Fixture: PlaceLabels,
};

/** Says what is missing from the picture, unless the panel does. */
function AssetNotice(): JSX.Element | null {
  const station = useStation();
  const messages = venueOf(station).messages.all.value;
  const names = messages.map(({ name }) => name).join("\n");
  if (messages.length === 0 || names === dismissed.value || station.layout.shows(SCENERY_PANEL)) return null;
  return (
    <div class="asset-notice surface">
      <MessageList messages={messages} />
      <button type="button" class="raised" onClick={() => (dismissed.value = names)}>
        {shellStrings().close}
      </button>
    </div>
  );
}
