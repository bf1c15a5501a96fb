import { signal } from "@preact/signals";
import type { Venue, VenueChange } from "#contract/api/venue-schemas.ts";
import type { Link } from "#session/link/link.ts";
import { perSession } from "#session/session.ts";

export const TAB_IDS = ["maps", "ground", "models", "tiles", "places", "files"] as const;
export type TabId = (typeof TAB_IDS)[number];

/** The state of the Scenery panel, which is kept while it is closed. */
class PanelState {
  readonly tab = signal<TabId>("maps");
  /** The key of the row that is unfolded. */
  readonly openRow = signal<string | undefined>();
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  /** Changes the venue, based on the revision that this station last saw. A concurrent change makes it fail. */
  async change(changeOf: (venue: Venue) => VenueChange): Promise<void> {
    const { stage, venue } = this.#link;
    const seen = venue.peek() ?? (await stage.getVenue());
    this.#adopt(await stage.patchVenue(changeOf(seen), { revision: seen.revision }));
  }

  /** Call it after an upload, which the stream may not have reported yet. */
  async catchUp(): Promise<void> {
    this.#adopt(await this.#link.stage.getVenue());
  }

  #adopt(answer: Venue): void {
    const { venue } = this.#link;
    if (answer.revision > (venue.peek()?.revision ?? -1)) venue.value = answer;
  }
}

export const panelStateOf = perSession(({ link }) => new PanelState(link));
