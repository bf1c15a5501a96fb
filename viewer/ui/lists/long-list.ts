// What the lists share that draw only the rows in view. All of a list's rows are equally high.

/** Scrolls as little as brings a row into view. An index of −1 is no row. */
export function revealRow(scroller: HTMLElement | null, index: number, rowPx: number): void {
  if (!scroller || index < 0) return;
  const topPx = index * rowPx;
  scroller.scrollTop = Math.min(topPx, Math.max(scroller.scrollTop, topPx + rowPx - scroller.clientHeight));
}

/** The row to which a key leads from row `from`. Undefined for any other key, and in an empty list. */
export function rowAfterKey(key: string, from: number, rowCount: number, rowsInView: number): number | undefined {
  const steps: Partial<Record<string, number>> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -rowsInView,
    PageDown: rowsInView,
    Home: -rowCount,
    End: rowCount,
  };
  const step = steps[key];
  return step === undefined || rowCount === 0 ? undefined : Math.max(0, Math.min(rowCount - 1, from + step));
}
