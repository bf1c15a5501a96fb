import "./top-bar.css";
import type { JSX } from "preact";
import { PANEL_IDS, PANELS, type PanelId, panelTitles } from "#session/layout/panels.ts";
import { WORKSPACE_IDS, WORKSPACES, workspaceTitles } from "#session/layout/workspaces.ts";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { ModeBanner } from "../status/mode-banner.tsx";
import { Readings } from "../status/readings.tsx";
import { PanelPart } from "./features-context.tsx";
import { panelContents } from "./panel-contents.ts";
import { strings } from "./strings.ts";

const ICONS = {
  settings: "M3 6h7M14 6h3M3 14h3M10 14h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4M8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  hide: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  show: "M7 3v4H3M17 7h-4V3M13 17v-4h4M3 13h4v4",
};

export function TopBar(): JSX.Element {
  const { layout } = useSession();
  if (layout.panelsHidden.value) {
    return (
      <header class="top-bar bare">
        <ModeBanner />
        <Slot name="alarmStrip" props={{}} />
        <HideButton />
      </header>
    );
  }
  const page = layout.settingsPage.value;
  return (
    <header class="top-bar">
      <h1>Swarmstage</h1>
      <WorkspaceSwitcher />
      <div class="standing">
        <ModeBanner />
        <Readings />
      </div>
      <div class="tools">
        <Slot name="topBar" props={{}} />
        <button type="button" aria-pressed={!!page} onClick={() => layout.toggle(page ?? "station")}>
          <Icon path={ICONS.settings} />
          <span>{strings().settings}</span>
        </button>
        <HideButton />
      </div>
      <PanelButtons />
      <div class="alarm-place">
        <Slot name="alarmStrip" props={{}} />
      </div>
    </header>
  );
}

function WorkspaceSwitcher(): JSX.Element {
  const { layout } = useSession();
  return (
    <nav class="workspaces" aria-label={strings().workspaces}>
      {WORKSPACE_IDS.map((id, index) => (
        <a
          key={id}
          href={`#workspace=${id}`}
          title={`${strings().purposes[id]} (Alt+${index + 1})`}
          aria-current={id === layout.workspace.value ? "page" : undefined}
          onClick={(click) => {
            // Following the link would drop the rest of the fragment, such as the station that this one follows.
            if (click.ctrlKey || click.metaKey || click.shiftKey) return;
            click.preventDefault();
            layout.enter(id);
          }}
        >
          {workspaceTitles()[id]}
        </a>
      ))}
    </nav>
  );
}

/** A button for each of the workspace's panels, and a menu of all the others. */
function PanelButtons(): JSX.Element {
  const { layout } = useSession();
  const { open, closed } = WORKSPACES[layout.workspace.value];
  const docked = PANEL_IDS.filter((id) => PANELS[id].dock !== "settings");
  const own = docked.filter((id) => open.includes(id) || closed.includes(id));
  const others = docked.filter((id) => !own.includes(id));
  const text = strings();
  return (
    <div class="panel-buttons" role="toolbar" aria-label={text.panels}>
      {own.map((id) => (
        <button
          key={id}
          type="button"
          title={withKey(panelContents()[id], id)}
          aria-pressed={layout.shows(id)}
          onClick={() => layout.toggle(id)}
        >
          {panelTitles()[id]}
          <PanelPart part="badges" id={id} />
        </button>
      ))}
      <select
        aria-label={text.morePanels}
        value=""
        onChange={({ currentTarget: menu }) => {
          const id = others.find((other) => other === menu.value);
          if (id) layout.show(id);
          else layout.reset();
          menu.value = "";
          menu.blur();
        }}
      >
        <option value="" hidden>
          {text.more}
        </option>
        {others.map((id) => (
          <option key={id} value={id}>
            {withKey(panelTitles()[id], id)}
          </option>
        ))}
        <hr />
        <option value="reset">{text.reset}</option>
      </select>
    </div>
  );
}

function withKey(text: string, id: PanelId): string {
  const { key } = PANELS[id];
  return key ? `${text} (${key.toUpperCase()})` : text;
}

function HideButton(): JSX.Element {
  const { panelsHidden } = useSession().layout;
  const label = panelsHidden.value ? strings().showPanels : strings().hidePanels;
  return (
    <button
      type="button"
      aria-label={label}
      title={`${label} (H)`}
      onClick={() => (panelsHidden.value = !panelsHidden.value)}
    >
      <Icon path={panelsHidden.value ? ICONS.show : ICONS.hide} />
    </button>
  );
}
