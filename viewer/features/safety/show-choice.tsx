import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { useSession } from "#session/session.ts";
import { newestFirst } from "#session/shows/newest-first.ts";
import { showStrings } from "#session/shows/strings.ts";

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
  const shows = useSession().link.shows.value?.shows.toSorted(newestFirst);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={showId} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value)}>
        {children}
        {shows?.map((show) => (
          <option key={show.id} value={show.id}>
            {show.kind === "recording" ? `${show.name} · ${showStrings().kinds.recording}` : show.name}
          </option>
        ))}
      </select>
    </div>
  );
}
