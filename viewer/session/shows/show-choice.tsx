import "./show-choice.css";
import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { useSession } from "../session.ts";
import { distinguishingMark } from "./distinct-name.ts";
import { newestFirst } from "./newest-first.ts";
import { showStrings } from "./strings.ts";

type Entry = Pick<ShowSummary, "id" | "name">;

interface Props {
  label: string;
  showId: string;
  /** The whole library, unless given. */
  shows?: Entry[];
  /** An option that comes before the shows. */
  first?: Entry;
  disabled?: boolean;
  onChange(showId: string): void;
}

export function ShowChoice({ showId, shows, first, ...choice }: Props): JSX.Element {
  const { link } = useSession();
  const library = link.shows.value?.shows ?? [];
  // A narrow menu cuts off the end of a name.
  const nameOf = ({ id, name }: Entry): string => {
    const mark = distinguishingMark(link, id);
    return mark ? `(${mark}) ${name}` : name;
  };
  const listed = shows?.map((show) => ({ id: show.id, name: nameOf(show) }));
  const labelled = (show: ShowSummary): Entry => ({
    id: show.id,
    name: nameOf(show) + (show.kind === "recording" ? ` · ${showStrings().kinds.recording}` : ""),
  });
  const entries = [...(first ? [first] : []), ...(listed ?? library.toSorted(newestFirst).map(labelled))];
  const names = Object.fromEntries(entries.map(({ id, name }) => [id, name]));
  return <Choice {...choice} options={entries.map(({ id }) => id)} names={names} value={showId} />;
}
