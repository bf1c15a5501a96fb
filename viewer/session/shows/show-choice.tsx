import "./show-choice.css";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { Select } from "#ui/forms/choice.tsx";
import { useSession } from "../session.ts";
import { distinctName } from "./distinct-name.ts";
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

export function ShowChoice({ label, showId, shows, first, ...select }: Props): JSX.Element {
  const { link } = useSession();
  const selectId = useId();
  const library = link.shows.value?.shows ?? [];
  const listed = shows?.map((show) => ({ id: show.id, name: distinctName(link, show) }));
  const labelled = (show: ShowSummary): Entry => ({
    id: show.id,
    name: distinctName(link, show) + (show.kind === "recording" ? ` · ${showStrings().kinds.recording}` : ""),
  });
  const entries = [...(first ? [first] : []), ...(listed ?? library.toSorted(newestFirst).map(labelled))];
  const names = Object.fromEntries(entries.map(({ id, name }) => [id, name]));
  return (
    <div class="field">
      <label for={selectId}>{label}</label>
      <div class="show-menu" data-name={names[showId]}>
        <Select {...select} id={selectId} options={entries.map(({ id }) => id)} names={names} value={showId} />
      </div>
    </div>
  );
}
