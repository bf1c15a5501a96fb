import type { Need } from "#session/access/access.ts";
import type { Session } from "#session/session.ts";
import { unusedName } from "#ui/language/unused-name.ts";
import { strings } from "./strings.ts";

/** Makes an empty show, and loads it into the editor. */
export async function newShow({ link, layout }: Session): Promise<void> {
  const text = strings();
  const name = unusedName(link.shows.peek()?.shows ?? [], text.newName);
  const { id } = await link.stage.createShow({ name, tracks: [{ name: text.firstTrack, sections: [] }] });
  await link.stage.loadShow(id);
  layout.enter("design");
  layout.setTimelineOpen(true);
}

/** Of its two requests, the first that this station may not make. */
export function needOfNewShow({ access }: Session): Need {
  return access.whyNot("createShow") ? "createShow" : "loadShow";
}
