import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CheckResult } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { checkerOf, type Moment } from "./checker.ts";
import { strings } from "./strings.ts";

const IDS_NAMED = 3;
/** As in the style sheet. */
const ROW_PX = 44;
/** Only the rows in sight and their neighbours are in the page. */
const ROWS_DRAWN = 20;
const ROWS_BEFORE = 6;

export interface Row {
  moment: Moment;
  title: string;
  value: string;
  note?: string;
  isTrouble?: boolean;
  /** If there are more drones than `moment` names. */
  droneCount?: number;
}

export function nameDrones(ids: number[], count = ids.length): string {
  const named = ids.slice(0, IDS_NAMED);
  return strings().drones(named.join(", "), count, count - named.length);
}

export interface PartProps {
  result: CheckResult;
  onVisit(moment: Moment): void;
}

interface Props<Item> {
  label: string;
  items: readonly Item[];
  rowOf(item: Item): Row;
  onVisit(moment: Moment): void;
}

/** Rows that lead to a moment of the show. The list is one stop for Tab, and the arrows move along it. */
export function MomentList<Item>({ label, items, rowOf, onVisit }: Props<Item>): JSX.Element {
  const visited = checkerOf(useSession()).visited.value?.moment;
  const [topRow, setTopRow] = useState(0);
  const first = Math.max(0, Math.min(topRow - ROWS_BEFORE, items.length - ROWS_DRAWN));
  return (
    <div class="moments" onScroll={({ currentTarget }) => setTopRow(Math.ceil(currentTarget.scrollTop / ROW_PX))}>
      <ul aria-label={label} style={{ height: `${items.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
        {items.slice(first, first + ROWS_DRAWN).map((item, offset) => {
          const { moment, title, value, note, isTrouble, droneCount } = rowOf(item);
          const index = first + offset;
          return (
            <li key={index} aria-posinset={index + 1} aria-setsize={items.length}>
              <button
                type="button"
                tabIndex={index === Math.min(topRow, items.length - 1) ? 0 : -1}
                aria-current={moment === visited}
                onKeyDown={moveFocus}
                onClick={() => onVisit(moment)}
              >
                <b>{title}</b>
                <b class={isTrouble ? "error" : ""}>{value}</b>
                <span>
                  {formatShowTime(moment.timeS, 2)} · {nameDrones(moment.droneIds, droneCount)}
                </span>
                <span>{note}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  if (!(event.target instanceof Element) || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  const row = event.target.parentElement;
  (event.key === "ArrowUp" ? row?.previousElementSibling : row?.nextElementSibling)?.querySelector("button")?.focus();
}
