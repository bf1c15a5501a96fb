import { batch, computed, signal } from "@preact/signals";
import { StoredEntry } from "../settings/stored-entry.ts";
import {
  type Arrangement,
  defaultArrangement,
  panelsThatFit,
  type Resizable,
  type RoomNeeds,
  readArrangement,
} from "./arrangement.ts";
import { type Dock, PANEL_IDS, PANELS, type PanelId } from "./panels.ts";
import { WORKSPACE_IDS, WORKSPACES, type WorkspaceId, workspaceNamed } from "./workspaces.ts";

/** The least widths of a window with a dock on each side, and with one beside the stage. Narrower, it is below. */
const WINDOW_PX = { desktop: 1200, tablet: 700 };
const DOCK = { leastPx: 260, usualPx: [310, 360], usualShare: 0.2, mostShare: 0.4, settingsPx: 400 };
const EDITOR = { leastPx: 200, usualShare: 0.36, mostShare: 0.75 };

/** The workspace that this station is in, and how it has arranged each. It is remembered in the browser. */
export class Layout {
  /** Everything but the stage and the mode banner is hidden. */
  readonly panelsHidden = signal(false);
  /** As `panelsHidden`, and without the top bar or any input. */
  readonly kiosk = signal(false);
  /** The page of Settings that is open. It takes the right dock's place. */
  readonly settingsPage = signal<PanelId | undefined>();
  readonly window = signal({ widthPx: 0, heightPx: 0 });
  /** As the console measures it. */
  readonly dockHeightPx = signal(Infinity);
  /** What the fleet table's optional columns add to its dock's width. */
  readonly fleetColumnsPx = signal(0);
  /** A check's charts are in the timeline, in place of the editor. */
  readonly hasCharts = signal(false);

  readonly #stored = new StoredEntry("swarmstage.layout");
  readonly #workspace = signal<WorkspaceId>("live");
  readonly #arrangements = signal<Partial<Record<WorkspaceId, Arrangement>>>({});
  readonly #neededPx = signal<RoomNeeds>({});
  /** The panels that made room for the one opened last. They return when it closes. */
  #displaced: { by: PanelId; ids: PanelId[] } | undefined;

  readonly workspace = computed(() => this.#workspace.value);
  readonly arrangement = computed(() => this.#arrangements.value[this.workspace.value] ?? this.#default());
  readonly isTimelineOpen = computed(() => this.arrangement.value.isTimelineOpen);
  readonly screen = computed(() => {
    const { widthPx } = this.window.value;
    return widthPx >= WINDOW_PX.desktop ? "desktop" : widthPx >= WINDOW_PX.tablet ? "tablet" : "phone";
  });
  readonly editorHeightPx = computed(() => {
    const { heightPx } = this.window.value;
    const wantedPx = this.arrangement.value.sizesPx.editor ?? heightPx * EDITOR.usualShare;
    return within(wantedPx, EDITOR.leastPx, heightPx * EDITOR.mostShare);
  });
  /** One flag for each panel, so that whatever asks about one is not woken by the others. */
  readonly #isShown = new Map(PANEL_IDS.map((id) => [id, computed(() => this.#isOnScreen(id))]));

  constructor() {
    const fields = this.#stored.readFields() ?? {};
    this.#workspace.value = workspaceNamed(`${fields.workspace}`) ?? "live";
    this.#arrangements.value = Object.fromEntries(WORKSPACE_IDS.map((id) => [id, readArrangement(fields[id])]));
  }

  enter(id: WorkspaceId): void {
    this.#displaced = undefined;
    batch(() => {
      this.#workspace.value = id;
      this.settingsPage.value = undefined;
      this.#unhide();
    });
    this.#store();
  }

  shows(id: PanelId): boolean {
    return !!this.#isShown.get(id)?.value;
  }

  /** What a dock shows, from the top down. */
  panelsIn(dock: Dock): PanelId[] {
    return PANEL_IDS.filter((id) => this.#dockOf(id) === dock && this.shows(id));
  }

  /** Opens a panel in the present workspace. */
  show(id: PanelId): void {
    const dock = this.#dockOf(id);
    batch(() => {
      this.#unhide();
      if (dock !== "left") this.settingsPage.value = dock === "settings" ? id : undefined;
      if (dock === "settings") return;
      const before = this.#fitting(dock);
      if (before.includes(id)) return this.keep(id);
      // The panels that the workspace opens on wait for their room to come back.
      const usual = this.arrangement.value.open.filter((other) => this.#isUsual(other) && this.#dockOf(other) === dock);
      this.#setOpen(dock, [...new Set([id, ...before, ...usual])]);
      const after = this.#fitting(dock);
      this.#displaced = { by: id, ids: before.filter((other) => !after.includes(other)) };
    });
  }

  /** Makes an open panel the last to give way, as when its own button opens the timeline and so shortens the dock. */
  keep(id: PanelId): void {
    const { open } = this.arrangement.value;
    if (open.indexOf(id) > 0) this.#arrange({ open: [id, ...open.filter((other) => other !== id)] });
  }

  /** For a panel that has more to show than usual, so that its neighbours give way in a short dock. */
  needRoom(id: PanelId, roomPx: number | undefined): void {
    if (this.#neededPx.peek()[id] !== roomPx) this.#neededPx.value = { ...this.#neededPx.peek(), [id]: roomPx };
  }

  close(id: PanelId): void {
    const dock = this.#dockOf(id);
    if (dock === "settings") {
      this.settingsPage.value = undefined;
    } else if (this.arrangement.value.open.includes(id)) {
      const returning = this.#displaced?.by === id ? this.#displaced.ids : [];
      const wanted = this.arrangement.value.open.filter((other) => this.#dockOf(other) === dock);
      const open = new Set([...(this.#isUsual(id) ? this.#fitting(dock) : wanted), ...returning]);
      open.delete(id);
      this.#setOpen(dock, [...open]);
    }
  }

  toggle(id: PanelId): void {
    if (this.shows(id)) this.close(id);
    else this.show(id);
  }

  /** Closes Settings, or else the panel at the right that was last added to those that the workspace opens on. */
  closeLatest(): void {
    const id = this.settingsPage.value ?? this.#fitting("right").find((other) => !this.#isUsual(other));
    if (id) this.close(id);
  }

  setTimelineOpen(isTimelineOpen: boolean): void {
    this.#arrange({ isTimelineOpen });
  }

  dockWidthPx(dock: Dock): number {
    const { widthPx } = this.window.value;
    const [leastPx, mostPx] = DOCK.usualPx;
    const hasSettings = dock === "right" && this.settingsPage.value;
    const hasFleet = this.panelsIn(dock).includes("fleet");
    const usualPx = hasSettings
      ? DOCK.settingsPx
      : within(widthPx * DOCK.usualShare, leastPx, mostPx) + (hasFleet ? this.fleetColumnsPx.value : 0);
    const mostShare = this.screen.value === "desktop" ? DOCK.mostShare : 0.6;
    const wantedPx = Math.max(usualPx, ...this.panelsIn(dock).map((id) => PANELS[id].widthPx ?? 0));
    return within(this.arrangement.value.sizesPx[dock] ?? wantedPx, DOCK.leastPx, widthPx * mostShare);
  }

  /** With no size, the part goes back to its usual one. */
  resize(part: Resizable, sizePx?: number): void {
    const { [part]: _, ...others } = this.arrangement.value.sizesPx;
    this.#arrange({ sizesPx: sizePx === undefined ? others : { ...others, [part]: Math.max(1, Math.round(sizePx)) } });
  }

  /** Puts the present workspace back as it first opens. */
  reset(): void {
    this.#arrange(this.#default());
  }

  setKiosk(isKiosk: boolean): void {
    if (isKiosk !== this.kiosk.peek()) this.kiosk.value = this.panelsHidden.value = isKiosk;
  }

  #isUsual(id: PanelId): boolean {
    return WORKSPACES[this.workspace.value].open.includes(id);
  }

  #default(): Arrangement {
    return defaultArrangement(this.workspace.value, this.screen.value === "phone");
  }

  #isOnScreen(id: PanelId): boolean {
    const dock = this.#dockOf(id);
    if (this.panelsHidden.value) return false;
    if (dock === "settings") return this.settingsPage.value === id;
    return !(dock === "right" && this.settingsPage.value) && this.#fitting(dock).includes(id);
  }

  /** On a tablet or a phone, the right dock is the only one. */
  #dockOf(id: PanelId): Dock | "settings" {
    const { dock } = PANELS[id];
    if (dock !== "left") return dock;
    const { aloneAtLeft = id } = WORKSPACES[this.workspace.value];
    return this.screen.value === "desktop" && id === aloneAtLeft ? "left" : "right";
  }

  #fitting(dock: Dock): PanelId[] {
    const wanted = this.arrangement.value.open.filter((id) => this.#dockOf(id) === dock);
    return panelsThatFit(wanted, this.screen.value === "phone" ? 0 : this.dockHeightPx.value, this.#neededPx.value);
  }

  #setOpen(dock: Dock, ids: PanelId[]): void {
    this.#arrange({ open: [...ids, ...this.arrangement.value.open.filter((id) => this.#dockOf(id) !== dock)] });
  }

  #arrange(change: Partial<Arrangement>): void {
    const changed = { ...this.arrangement.peek(), ...change };
    this.#arrangements.value = { ...this.#arrangements.peek(), [this.workspace.peek()]: changed };
    this.#store();
  }

  #store(): void {
    this.#stored.writeFields({ workspace: this.workspace.peek(), ...this.#arrangements.peek() });
  }

  #unhide(): void {
    this.panelsHidden.value = this.kiosk.peek();
  }
}

function within(value: number, least: number, most: number): number {
  return Math.round(Math.max(least, Math.min(value, most)));
}
