import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface VirtualList {
  /** For the element that scrolls. */
  scroller: RefObject<HTMLDivElement | null>;
  /** For its only child, which holds the rows. */
  style: { height: string; paddingTop: string };
  /** The rows to render: those in view, and `overscan` more on each side. */
  indexes: number[];
  firstInView: number;
  /** Scrolls as little as brings a row into view. An index of −1 is no row. */
  reveal(index: number): void;
  /** If the key moves through a list, calls `choose` with the row to which it leads from row `from`. */
  navigate(event: KeyboardEvent, from: number, choose: (index: number) => void): void;
}

/** A list of equally high rows, of which only those in view are in the page. */
export function useVirtualList(count: number, rowPx: number, overscan = 4): VirtualList {
  const scroller = useRef<HTMLDivElement>(null);
  const [, setRevision] = useState(0);
  const options = {
    count,
    overscan,
    observeElementOffset,
    observeElementRect,
    scrollToFn: elementScroll,
    estimateSize: () => rowPx,
    getScrollElement: () => scroller.current,
    onChange: () => setRevision((revision) => revision + 1),
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLDivElement, Element>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  const indexes = virtualizer.getVirtualItems().map(({ index }) => index);
  return {
    scroller,
    style: { height: `${count * rowPx}px`, paddingTop: `${(indexes[0] ?? 0) * rowPx}px` },
    indexes,
    firstInView: virtualizer.range?.startIndex ?? 0,
    reveal(index) {
      if (index >= 0) virtualizer.scrollToIndex(index);
    },
    navigate(event, from, choose) {
      const page = Math.floor((scroller.current?.clientHeight ?? 0) / rowPx);
      const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -count, End: count }[event.key];
      if (step === undefined || count === 0) return;
      event.preventDefault();
      choose(Math.max(0, Math.min(count - 1, from + step)));
    },
  };
}
