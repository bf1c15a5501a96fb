import type { ShowSummary } from "#client/index.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { lazyState } from "#ui/state/lazy-state.ts";
import type { Link } from "../link/link.ts";

type Named = Pick<ShowSummary, "id" | "name" | "createdAt">;

const ID_CHARACTERS = 4;

const marksOf = lazyState(({ shows }: { shows: Named[] }) => distinguishingMarks(shows));

/** A show's name for the screen. If another has that name too, it says when it was added: `Finale (21:05)`. */
export function distinctName(link: Pick<Link, "shows">, { id, name }: Pick<ShowSummary, "id" | "name">): string {
  const mark = distinguishingMark(link, id);
  return mark ? `${name} (${mark})` : name;
}

/** What `distinctName` adds, for where a long name is cut short. */
export function distinguishingMark({ shows }: Pick<Link, "shows">, id: string): string | undefined {
  return shows.value && marksOf(shows.value).get(id);
}

/** By id, for each show whose name looks like another's. */
export function distinguishingMarks(shows: Named[]): Map<string, string> {
  const namesakes = new Map<string, Named[]>();
  for (const show of shows) {
    const asShown = show.name.normalize("NFKC").replace(/\s+/g, " ").trim();
    const group = namesakes.get(asShown) ?? [];
    group.push(show);
    namesakes.set(asShown, group);
  }
  return new Map([...namesakes.values()].flatMap((group) => (group.length > 1 ? shortestMarks(group) : [])));
}

/** No mark counts the shows, so deleting one never passes its name to another. */
function shortestMarks(group: Named[]): [id: string, mark: string][] {
  const dayOf = ({ createdAt }: Named): string => formatDateTime(createdAt).split(" ")[0];
  const isOneDay = new Set(group.map(dayOf)).size === 1;
  const timeTo = (precision: "minute" | "second") => (show: Named) =>
    formatDateTime(show.createdAt, precision).slice(isOneDay ? dayOf(show).length + 1 : 0);
  const choices = [dayOf, timeTo("minute"), timeTo("second"), ({ id }: Named) => `#${id.slice(0, ID_CHARACTERS)}`];
  const markOf = choices.find((mark) => new Set(group.map(mark)).size === group.length);
  return group.map((show) => [show.id, markOf?.(show) ?? show.id]);
}
