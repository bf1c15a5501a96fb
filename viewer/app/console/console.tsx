import "./console.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { WHOLE_PICTURE } from "#scene/camera/free-area.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { Notice } from "../status/notice.tsx";
import { DockColumn } from "./docks.tsx";
import { KioskScreen } from "./kiosk-screen.tsx";
import { strings } from "./strings.ts";
import { TopBar } from "./top-bar.tsx";
import { watchCovers } from "./watch-covers.ts";

/** All the HTML around and over the stage. */
export function Console(): JSX.Element {
  const { layout } = useSession();
  const { viewport } = useScene();
  const text = strings();
  useLayoutEffect(() => {
    Object.assign(viewport.canvas, { role: "img", ariaLabel: text.stage });
  }, [viewport, text]);
  if (layout.kiosk.value) return <KioskScreen />;
  return (
    <div class="console" data-screen={layout.screen.value}>
      <TopBar />
      <DockColumn dock="left" />
      <StageArea />
      <DockColumn dock="right" />
      <Slot name="page" props={{}} />
    </div>
  );
}

/** The part of the window that the bars and docks leave free. The canvas is kept to it. */
function StageArea(): JSX.Element {
  const { layout } = useSession();
  const { viewport, rig } = useScene();
  const area = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = area.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => {
      viewport.placeAt(element.getBoundingClientRect());
      layout.dockHeightPx.value = element.offsetHeight;
    });
    observer.observe(element);
    const stopWatching = watchCovers(element, (free) => (rig.freeArea = free));
    return () => {
      observer.disconnect();
      stopWatching();
      rig.freeArea = WHOLE_PICTURE;
      viewport.placeAt(undefined);
    };
  }, [layout, viewport, rig]);
  return (
    <main ref={area} class="stage-area">
      <Slot name="stageMarks" props={{}} />
      <div class="overlays notes">
        <Notice />
        {!layout.panelsHidden.value && <Slot name="stageNotes" props={{}} />}
      </div>
      <div class="overlays">{!layout.panelsHidden.value && <Slot name="overlays" props={{}} />}</div>
    </main>
  );
}
