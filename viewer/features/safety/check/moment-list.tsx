import type { JSX } from "preact";
import type { CheckResult } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { checkerOf, type Moment } from "./checker.ts";
import { strings } from "./strings.ts";

const IDS_NAMED = 3;
/** As in the style sheet. */
const ROW_PX = 44;
/** Enough that a held arrow key never outruns the rendered rows. */
const OVERSCAN = 14;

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
  const list = useVirtualList(items.length, ROW_PX, OVERSCAN);
  return (
    <div ref={list.scroller} class="moments">
      <ul aria-label={label} style={list.style}>
        {list.indexes.map((index) => {
          const { moment, title, value, note, isTrouble, droneCount } = rowOf(items[index]);
          return (
            <li key={index} aria-posinset={index + 1} aria-setsize={items.length}>
              <button
                type="button"
                tabIndex={index === list.firstInView ? 0 : -1}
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
