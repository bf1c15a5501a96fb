import "./rehearsal.css";
import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import type { Action } from "#session/layout/action.ts";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";
import { type RehearseTab, rehearseTabOf } from "./tabs.ts";
import { ZoneLabel } from "./zone-label.tsx";
import { zoneLayer } from "./zone-layer.ts";

export const rehearsal: Feature = ({ scene }) => ({
  layers: [zoneLayer(scene)],
  slots: { showActions: [RehearseButton], stageNotes: [ZoneLabel] },
  actions: () => rehearsalActions(scene),
  panels: { rehearse: lazy(async () => (await import("./rehearse-panel.tsx")).RehearsePanel) },
});

function rehearsalActions(scene: Scene): Action[] {
  const { session } = scene;
  const state = rehearsalStateOf(scene);
  const { actions } = strings();
  const openTab = (tab: RehearseTab): Action => ({
    label: actions[tab],
    run() {
      rehearseTabOf(session).value = tab;
      session.layout.show("rehearse");
    },
  });
  const end: Action = {
    label: actions.end,
    needs: { endpoint: "endRehearsal", barredBy: "hold" },
    run: () => state.end(),
  };
  const isRehearsing = session.link.sampleFrame()?.feeds.some(({ mode }) => mode === "simulated");
  return [
    openTab("flight"),
    openTab("dropZone"),
    ...(isRehearsing && session.link.transport.value?.mode === "compare" ? [end] : []),
  ];
}

function RehearseButton({ show }: { show: ShowSummary }): JSX.Element {
  const session = useSession();
  const scene = useScene();
  const open = (): void => {
    rehearsalStateOf(scene).chosenId.value = show.id;
    rehearseTabOf(session).value = "flight";
    session.layout.show("rehearse");
  };
  return <Button label={strings().rehearseMenu} class="raised" disabled={show.isRecording} onClick={open} />;
}
