import "./rehearsal.css";
import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";
import { rehearseTabOf } from "./tabs.ts";
import { zoneLayer } from "./zone-layer.ts";

export const rehearsal: Feature = ({ scene }) => ({
  layers: [zoneLayer(scene)],
  slots: { showActions: [RehearseButton] },
  panels: { rehearse: lazy(async () => (await import("./rehearse-panel.tsx")).RehearsePanel) },
});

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
