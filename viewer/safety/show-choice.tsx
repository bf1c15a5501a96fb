import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { newestFirst } from "../library/newest-first.ts";
import { strings as libraryStrings } from "../library/strings.ts";
import { useStation } from "../station.ts";

interface Props {
  label: string;
  showId: string;
  disabled?: boolean;
  /** Options that come before the shows. */
  children?: ComponentChildren;
  onChange(showId: string): void;
}

export function ShowChoice({ label, showId, disabled, children, onChange }: Props): JSX.Element {
  const id = useId();
  const shows = useStation().link.shows.value?.shows.toSorted(newestFirst);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={showId} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value)}>
        {children}
        {shows?.map((show) => (
          <option key={show.id} value={show.id}>
            {show.kind === "recording" ? `${show.name} · ${libraryStrings().kinds.recording}` : show.name}
          </option>
        ))}
      </select>
    </div>
  );
}
