import type { Need } from "#session/access/access.ts";
import type { Session } from "#session/session.ts";
import { strings } from "./strings.ts";

/** Makes an empty show, and loads it into the editor. */
export async function newShow({ link, layout }: Session): Promise<void> {
  const text = strings();
  const taken = new Set(link.shows.peek()?.shows.map(({ name }) => name));
  let number = 1;
  while (taken.has(text.newName(number))) number++;
  const name = text.newName(number);
  const { id } = await link.stage.createShow({ name, tracks: [{ name: text.firstTrack, sections: [] }] });
  await link.stage.loadShow(id);
  layout.enter("design");
  layout.setTimelineOpen(true);
}

/** Of its two requests, the first that this station may not make. */
export function needOfNewShow({ access }: Session): Need {
  return access.whyNot("createShow") ? "createShow" : "loadShow";
}
