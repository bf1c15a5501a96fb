import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";

interface Props {
  label: string;
  shows: Array<Pick<ShowSummary, "id" | "name">>;
  /** Empty for none. */
  showId: string;
  /** What to call having none, if that is a choice. */
  none?: string;
  onChange(showId: string): void;
}

export function ShowSelect({ label, shows, showId, none, onChange }: Props): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={showId} onChange={(event) => onChange(event.currentTarget.value)}>
        {none && <option value="">{none}</option>}
        {shows.map((show) => (
          <option key={show.id} value={show.id}>
            {show.name}
          </option>
        ))}
      </select>
    </div>
  );
}
