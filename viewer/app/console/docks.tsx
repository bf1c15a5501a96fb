import type { JSX } from "preact";
import { type Dock, PANEL_IDS, PANELS, type PanelId, panelTitles } from "#session/layout/panels.ts";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import { Splitter } from "#ui/widgets/splitter.tsx";
import { Tabs } from "#ui/widgets/tabs.tsx";
import { strings as statusStrings } from "../status/strings.ts";
import { PanelPart } from "./features-context.tsx";
import { strings } from "./strings.ts";

const CLOSE_ICON = "M5 5l10 10M15 5L5 15";
/** No panel can be dragged so tall that another in its dock has less, nor so short. */
const LEAST_PANEL_PX = 80;
const SETTINGS_PAGES = PANEL_IDS.filter((id) => PANELS[id].dock === "settings");

/** A column of panels beside the stage. With none open, the stage has its room. */
export function DockColumn({ dock }: { dock: Dock }): JSX.Element | null {
  const { layout } = useSession();
  const page = dock === "right" && !layout.panelsHidden.value && layout.settingsPage.value;
  const ids = layout.panelsIn(dock);
  if (!page && ids.length === 0) return null;
  const { sizesPx } = layout.arrangement.value;
  const rows = page
    ? ["minmax(0, 1fr)"]
    : ids.map((id, index) => rowOf(id, index < ids.length - 1 ? sizesPx[id] : undefined, ids.length));
  return (
    <div
      class="dock"
      data-dock={dock}
      style={{ "--width": `${layout.dockWidthPx(dock)}px`, gridTemplateRows: rows.join(" ") }}
    >
      {page ? <Settings page={page} /> : ids.map((id) => <PanelFrame key={id} id={id} isLast={id === ids.at(-1)} />)}
      <Splitter
        label={strings().resizeDock[dock]}
        edge={dock === "left" ? "right" : "left"}
        onResize={(widthPx) => layout.resize(dock, widthPx)}
      />
    </div>
  );
}

/** A grid shares its height equally among such rows, and gives what a short panel does not need to the others. */
function rowOf(id: PanelId, draggedPx: number | undefined, count: number): string {
  const { dominates, fills, roomPx = 0 } = PANELS[id];
  const most = `100% - ${(count - 1) * LEAST_PANEL_PX}px`;
  if (draggedPx) return `clamp(${LEAST_PANEL_PX}px, ${draggedPx}px, ${most})`;
  if (dominates) return `minmax(clamp(50%, ${roomPx}px, ${most}), 1fr)`;
  return `minmax(0, ${fills ? "100vh" : "max-content"})`;
}

function PanelFrame({ id, isLast }: { id: PanelId; isLast: boolean }): JSX.Element {
  const { layout, review } = useSession();
  const title = panelTitles()[id];
  const time = review.isOpen.value ? PANELS[id].time : undefined;
  return (
    <section class="panel" aria-label={title} onClickCapture={() => layout.keep(id)}>
      <Heading title={title} time={time} onClose={() => layout.close(id)} />
      <PanelPart part="panels" id={id} />
      {!isLast && (
        <Splitter
          label={strings().resizePanel(title)}
          edge="bottom"
          onResize={(heightPx) => layout.resize(id, heightPx)}
        />
      )}
    </section>
  );
}

function Settings({ page }: { page: PanelId }): JSX.Element {
  const { layout } = useSession();
  const title = strings().settings;
  return (
    <section class="panel settings-pages" aria-label={title}>
      <Heading title={title} onClose={() => layout.close(page)} />
      <Tabs label={title} tabs={SETTINGS_TABS} chosen={layout.settingsPage} />
    </section>
  );
}

const SETTINGS_TABS = SETTINGS_PAGES.map((id) => ({
  id,
  title: () => panelTitles()[id],
  Body: () => <PanelPart part="panels" id={id} />,
}));

interface HeadingProps {
  title: string;
  time?: (typeof PANELS)[PanelId]["time"];
  onClose(): void;
}

function Heading({ title, time, onClose }: HeadingProps): JSX.Element {
  return (
    <header>
      <h2>{title}</h2>
      {time && (
        <span class="panel-time" data-time={time}>
          {time === "present" ? statusStrings().modes.live : statusStrings().review.label}
        </span>
      )}
      <button type="button" aria-label={commonStrings().close} onClick={onClose}>
        <Icon path={CLOSE_ICON} />
      </button>
    </header>
  );
}
