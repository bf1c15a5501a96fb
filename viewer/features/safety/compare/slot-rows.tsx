import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Slot } from "#client/index.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { strings } from "./strings.ts";

const ROW_PX = matchMedia("(pointer: coarse)").matches ? 36 : 26;
const ROWS_IN_VIEW = 7;

interface Props {
  slots: Slot[];
  chosenSlot: number;
  onChoose(row: Slot): void;
}

/** Draws only the rows in view. Tab passes them by: typing a slot below finds its row. */
export function SlotRows({ slots, chosenSlot, onChoose }: Props): JSX.Element {
  const list = useVirtualList(slots.length, ROW_PX);
  useLayoutEffect(() => list.reveal(slots.findIndex(({ slot }) => slot === chosenSlot)), [slots, chosenSlot]);
  const shown = list.indexes.map((index) => slots[index]);
  const text = strings();
  return (
    <div
      ref={list.scroller}
      class="slot-rows"
      style={{ "--row": `${ROW_PX}px`, maxHeight: `${ROWS_IN_VIEW * ROW_PX}px` }}
    >
      <div style={list.style}>
        {shown.map((row) => (
          <button
            key={row.slot}
            type="button"
            tabIndex={-1}
            aria-pressed={row.slot === chosenSlot}
            onClick={() => onChoose(row)}
          >
            <span>{`${text.slot} ${row.slot}`}</span>
            <b>{`${text.aircraft} ${row.aircraftId}`}</b>
          </button>
        ))}
      </div>
    </div>
  );
}
