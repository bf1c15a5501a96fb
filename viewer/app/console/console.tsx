import "./console.css";
import { createContext, type JSX } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import type { Contributions } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { DOCK_WIDTH_PX } from "#ui/layout/layout.ts";
import type { Dock, Panel } from "#ui/layout/panel.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import { ModeBanner } from "../status/mode-banner.tsx";
import { Notice } from "../status/notice.tsx";
import { Readings } from "../status/readings.tsx";
import { KioskScreen } from "./kiosk-screen.tsx";

const ICONS = {
  close: "M5 5l10 10M15 5L5 15",
  hide: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  show: "M7 3v4H3M17 7h-4V3M13 17v-4h4M3 13h4v4",
};

export const FeaturesContext = createContext<Contributions[]>([]);

/** All the HTML that lies over the viewport. */
export function Console(): JSX.Element {
  const { layout } = useSession();
  const { viewport } = useScene();
  const panels = useContext(FeaturesContext).flatMap((feature) => feature.panels ?? []);
  const arePanelsHidden = layout.panelsHidden.value;
  const text = commonStrings();
  useLayoutEffect(() => {
    Object.assign(viewport.canvas, { role: "img", ariaLabel: text.stage });
  }, [viewport, text]);
  if (layout.kiosk.value) return <KioskScreen />;
  const buttonsOf = (dock: Dock): JSX.Element[] =>
    panels
      .filter((panel) => panel.dock === dock && !arePanelsHidden)
      .map((panel) => <PanelButton key={panel.id} panel={panel} />);
  const hideLabel = arePanelsHidden ? text.showPanels : text.hidePanels;
  return (
    <div
      class="console"
      data-bare={arePanelsHidden}
      style={{ "--dock-width": `${DOCK_WIDTH_PX}px`, "--left-width": `${layout.leftWidthPx.value}px` }}
    >
      <header class="top-bar">
        {buttonsOf("left")}
        {!arePanelsHidden && <h1>Swarmstage</h1>}
        <ModeBanner />
        {!arePanelsHidden && <Readings />}
        <span class="spacer" />
        {!arePanelsHidden && <Slot name="topBar" props={{}} />}
        {buttonsOf("right")}
        <button
          type="button"
          aria-label={hideLabel}
          title={`${hideLabel} (H)`}
          onClick={() => (layout.panelsHidden.value = !arePanelsHidden)}
        >
          <Icon path={arePanelsHidden ? ICONS.show : ICONS.hide} />
        </button>
      </header>
      <main class="overlays">
        <Notice />
        {!arePanelsHidden && <Slot name="overlays" props={{}} />}
      </main>
      {panels.map((panel) => layout.shows(panel) && <PanelFrame key={panel.id} panel={panel} />)}
      <Slot name="page" props={{}} />
    </div>
  );
}

function PanelButton({ panel }: { panel: Panel }): JSX.Element {
  const { layout } = useSession();
  return (
    <button
      type="button"
      title={`${panel.title()} (${panel.key.toUpperCase()})`}
      aria-pressed={layout.shows(panel)}
      onClick={() => layout.toggle(panel)}
    >
      <Icon path={panel.icon} />
      <span class="unseen">{panel.title()}</span>
      {panel.Badge && <panel.Badge />}
    </button>
  );
}

function PanelFrame({ panel }: { panel: Panel }): JSX.Element {
  const { layout } = useSession();
  return (
    <section class="panel surface" data-dock={panel.dock} aria-label={panel.title()}>
      <header>
        <h2>{panel.title()}</h2>
        <button type="button" aria-label={commonStrings().close} onClick={() => layout.fold(panel)}>
          <Icon path={ICONS.close} />
        </button>
      </header>
      <panel.Body />
    </section>
  );
}
