import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Slot } from "#client/index.ts";
import { revealRow } from "#ui/lists/long-list.ts";
import { strings } from "./strings.ts";

const ROW_PX = matchMedia("(pointer: coarse)").matches ? 36 : 26;
const ROWS_IN_VIEW = 7;
const SPARE_ROWS = 4;

interface Props {
  slots: Slot[];
  chosenSlot: number | undefined;
  onChoose(row: Slot): void;
}

/** Draws only the rows in view. Tab passes them by: typing a slot below finds its row. */
export function SlotRows({ slots, chosenSlot, onChoose }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const [scrollTopPx, setScrollTopPx] = useState(0);
  useLayoutEffect(() => {
    const index = slots.findIndex(({ slot }) => slot === chosenSlot);
    revealRow(scroller.current, index, ROW_PX);
  }, [slots, chosenSlot]);
  const first = Math.max(0, Math.min(Math.floor(scrollTopPx / ROW_PX), slots.length - ROWS_IN_VIEW) - SPARE_ROWS);
  const text = strings();
  return (
    <div
      ref={scroller}
      class="slot-rows"
      style={{ "--row": `${ROW_PX}px`, maxHeight: `${ROWS_IN_VIEW * ROW_PX}px` }}
      onScroll={(event) => setScrollTopPx(event.currentTarget.scrollTop)}
    >
      <div style={{ height: `${slots.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
        {slots.slice(first, first + ROWS_IN_VIEW + 2 * SPARE_ROWS).map((row) => (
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
