import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Venue, VenueChange } from "#contract/api/venue-schemas.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import type { Point } from "#session/swarm/scene-frame.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import { panelStateOf } from "./panel-state.ts";
import { strings } from "./strings.ts";

const CHEVRON = { folded: "M8 5l5 5-5 5", open: "M5 8l5 5 5-5" };

interface Props {
  rowKey: string;
  name: string;
  /** Beside the name, folded or not. */
  aside?: ComponentChildren;
  /** Under the name, folded or not. */
  notes?: ComponentChildren;
  children: ComponentChildren;
}

/** One line of a list, which unfolds. Only one is open at a time. */
export function Row({ rowKey, name, aside, notes, children }: Props): JSX.Element {
  const { openRow } = panelStateOf(useSession());
  const isOpen = openRow.value === rowKey;
  const row = useRef<HTMLDivElement>(null);
  // A new row is the last, and the panel may be too short to show it.
  useLayoutEffect(() => void (isOpen && row.current?.scrollIntoView({ block: "nearest" })), [isOpen]);
  return (
    <div ref={row} class="scenery-row">
      <header>
        <button type="button" aria-expanded={isOpen} onClick={() => (openRow.value = isOpen ? undefined : rowKey)}>
          <Icon path={isOpen ? CHEVRON.open : CHEVRON.folded} />
          <span class="scenery-name">{name}</span>
        </button>
        {aside}
      </header>
      {notes}
      {isOpen && children}
    </div>
  );
}

interface RemoveProps {
  name: string;
  consequence: string;
  change(venue: Venue): VenueChange;
}

export function RemoveButton({ name, consequence, change }: RemoveProps): JSX.Element {
  const panel = panelStateOf(useSession());
  const confirm = { question: strings().removeQuestion(name), consequence };
  return <CommandButton look="raised" label={strings().remove} confirm={confirm} run={() => panel.change(change)} />;
}

type Metres = Record<"north" | "east" | "up", number>;

export function metresOf({ x, y, z }: Point): Metres {
  return { north: x / 100, east: y / 100, up: z / 100 };
}

export function centimetresOf({ north, east, up }: Metres): Point {
  return { x: 100 * north, y: 100 * east, z: 100 * up };
}
