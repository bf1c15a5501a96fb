import { computed, signal } from "@preact/signals";
import type { Dock, PanelRef } from "./panel.ts";

export const DOCK_WIDTH_PX = 332;
/** The bottom dock's height, and the shares of the window that it starts with and may take. */
const BOTTOM = { leastPx: 200, usualShare: 0.42, mostShare: 0.8 };
/** In a narrower window the fleet starts folded away. */
const ROOMY_PX = 1280;
/** In a narrower window only one dock is open at a time. */
const BOTH_DOCKS_PX = 1000;

/** Which panels are open. */
export class Layout {
  /** The id of the panel in each dock. */
  readonly open = signal<Partial<Record<Dock, string>>>({});
  /** Everything but the viewport and the mode banner is hidden. */
  readonly panelsHidden = signal(false);
  /** As `panelsHidden`, and without the top bar or any input. */
  readonly kiosk = signal(false);
  /** What the fleet table's optional columns add to the left dock. */
  readonly fleetColumnsPx = signal(0);
  readonly leftWidthPx = computed(
    () => DOCK_WIDTH_PX + (this.open.value.left === "fleet" ? this.fleetColumnsPx.value : 0),
  );
  readonly isBottomOpen = signal(true);
  /** A check's charts are in the timeline, in place of the editor. */
  readonly hasCharts = signal(false);
  readonly bottomHeightPx = signal(0);

  constructor(windowWidthPx: number, windowHeightPx: number) {
    this.resizeBottom(windowHeightPx * BOTTOM.usualShare, windowHeightPx);
    if (windowWidthPx >= ROOMY_PX) this.open.value = { left: "fleet" };
  }

  shows({ id, dock }: PanelRef): boolean {
    return !this.panelsHidden.value && this.open.value[dock] === id;
  }

  show({ id, dock }: PanelRef): void {
    this.panelsHidden.value = this.kiosk.peek();
    this.open.value = { ...(innerWidth >= BOTH_DOCKS_PX ? this.open.value : {}), [dock]: id };
  }

  fold({ id, dock }: PanelRef): void {
    if (this.open.value[dock] === id) this.open.value = { ...this.open.value, [dock]: undefined };
  }

  toggle(place: PanelRef): void {
    if (this.shows(place)) this.fold(place);
    else this.show(place);
  }

  setKiosk(isKiosk: boolean): void {
    if (isKiosk !== this.kiosk.peek()) this.kiosk.value = this.panelsHidden.value = isKiosk;
  }

  resizeBottom(heightPx: number, windowHeightPx: number): void {
    const allowedPx = Math.max(BOTTOM.leastPx, Math.min(heightPx, windowHeightPx * BOTTOM.mostShare));
    this.bottomHeightPx.value = Math.round(allowedPx);
  }

  /**
   * The centred fraction of the window's width in which to frame the swarm. The right dock is ignored: it opens at a
   * click on a drone, and the scene must not slide from under the pointer.
   */
  freeShare(windowWidthPx: number): number {
    const isCovered = !this.panelsHidden.peek() && this.open.peek().left !== undefined;
    return isCovered ? Math.max(0.35, 1 - (2 * this.leftWidthPx.peek()) / windowWidthPx) : 1;
  }
}
