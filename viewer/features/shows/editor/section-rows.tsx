// biome-ignore-all lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the list handles the keys for its rows.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { KeyRange } from "#model/curves/edit-keys.ts";
import { useSession } from "#session/session.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { useSize } from "#ui/widgets/use-size.ts";
import type { EditorState } from "./editor-state.ts";
import type { Tracks } from "./edits.ts";
import { type Row, rowAt, rowCountOf, rowIndexOf } from "./outline.ts";
import { diamondAt } from "./plot-geometry.ts";
import { type RowDetails, RowPages } from "./row-pages.ts";
import { strings } from "./strings.ts";

const ROW_PX = matchMedia("(pointer: coarse)").matches ? 32 : 22;

/** Draws only the rows in view. */
export function SectionRows({ editor, tracks }: { editor: EditorState; tracks: Tracks }): JSX.Element {
  const { editing, selection } = editor;
  const { stage } = useSession().link;
  const lanes = useRef<HTMLDivElement>(null);
  const { widthPx, heightPx } = useSize(lanes);
  const pages = useMemo(
    () => new RowPages((track, query) => stage.getSections(editing.showId, track, query)),
    [editing],
  );
  const revision = editing.revision.value;
  const choice = editing.choice.value;
  const chosenIndex = useMemo(() => (choice ? rowIndexOf(tracks, choice) : -1), [tracks, choice]);
  const count = rowCountOf(tracks);
  const list = useVirtualList(count, ROW_PX);
  const [first] = list.indexes;
  const shown = list.indexes.flatMap((index) => rowAt(tracks, index) ?? []);

  useEffect(() => {
    pages.want(shown, revision).catch((error: unknown) => (editing.readError.value = error));
  }, [pages, tracks, revision, first, shown.length]);
  useLayoutEffect(() => list.reveal(chosenIndex), [chosenIndex, heightPx]);

  const selectedIds = selection.droneIds.value;
  const idsOf = ({ track, droneId }: Row): number[] => (droneId === undefined ? tracks[track].droneIds : [droneId]);
  const isTicked = (row: Row): boolean => idsOf(row).length > 0 && idsOf(row).every((id) => selectedIds.has(id));
  /** With Shift, the rows on the way are ticked too. */
  const goTo = (index: number, { shiftKey }: { shiftKey: boolean }): void => {
    if (shiftKey && chosenIndex >= 0) {
      const length = Math.abs(index - chosenIndex) + 1;
      const passed = Array.from({ length }, (_, at) => rowAt(tracks, Math.min(index, chosenIndex) + at)?.droneId ?? []);
      selection.selectDrones(new Set([...selectedIds, ...passed.flat()]));
    }
    void editing.choose(rowAt(tracks, index));
  };
  const onClick = (event: MouseEvent, row: Row, index: number): void => {
    const isOnTick = event.target instanceof Element && event.target.matches(".tick");
    if (isOnTick || event.ctrlKey || event.metaKey) selection.toggleDrones(idsOf(row));
    else goTo(index, event);
  };

  return (
    <div class="section-rows" style={{ "--row": `${ROW_PX}px` }}>
      <div ref={lanes} class="lanes" />
      <div
        ref={list.scroller}
        role="listbox"
        tabIndex={0}
        aria-label={strings().rows}
        aria-activedescendant={list.indexes.includes(chosenIndex) ? `section-row-${chosenIndex}` : undefined}
        onKeyDown={(event) => list.navigate(event, chosenIndex, (index) => goTo(index, event))}
      >
        <div style={list.style}>
          {shown.map((row, at) => (
            <div
              key={first + at}
              id={`section-row-${first + at}`}
              role="option"
              aria-selected={first + at === chosenIndex}
              aria-posinset={first + at + 1}
              aria-setsize={count}
              data-is-track={row.droneId === undefined}
              aria-checked={isTicked(row)}
              onClick={(event) => onClick(event, row, first + at)}
            >
              <span class="tick" title={strings().tick} />
              {row.droneId === undefined ? (
                <TrackCells track={tracks[row.track]} />
              ) : (
                <SectionCells
                  row={row}
                  details={pages.detailsOf(row)}
                  widthPx={widthPx}
                  range={isTicked(row) ? selection.range.value : undefined}
                />
              )}
            </div>
          ))}
        </div>
      </div>
      {tracks.every(({ droneIds }) => droneIds.length === 0) && <p class="hint">{strings().noSections}</p>}
    </div>
  );
}

function TrackCells({ track: { name, droneIds } }: { track: Tracks[number] }): JSX.Element {
  return (
    <>
      <b title={name}>{name || strings().unnamed}</b>
      <span class="hint">{strings().sectionCount(formatCount(droneIds.length))}</span>
    </>
  );
}

interface CellProps {
  row: Row;
  details: RowDetails | undefined;
  widthPx: number;
  /** The selected range, if it covers this drone. */
  range: KeyRange | undefined;
}

function SectionCells({ row, details, widthPx, range }: CellProps): JSX.Element {
  const { timeAxis } = useSession();
  const text = strings();
  const xs = details?.keyTimesS.map((timeS) => timeAxis.xOf(timeS, widthPx)) ?? [];
  const [left, right] = [range?.startS, range?.endS].map((timeS = 0) =>
    Math.min(Math.max(0, timeAxis.xOf(timeS, widthPx)), widthPx),
  );
  const inView = xs.filter((x) => x >= 0 && x <= widthPx);
  return (
    <>
      <span>
        {text.drone(row.droneId ?? 0)}{" "}
        {details &&
          (details.isRecording ? (
            <small class="takes-keys">{text.recordingMark}</small>
          ) : (
            <small>{text.keyCount(formatCount(details.keyCount))}</small>
          ))}
      </span>
      <svg aria-hidden="true">
        {xs.length > 1 && <line x1={Math.max(0, xs[0])} x2={Math.min(widthPx, xs[xs.length - 1])} y1="50%" y2="50%" />}
        {range && <rect x={left} width={right - left} height={ROW_PX} />}
        <path d={inView.map((x) => diamondAt(x, ROW_PX / 2, 3.5)).join("")} />
      </svg>
    </>
  );
}
