import "./stations.css";
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import type { Action } from "#session/layout/action.ts";
import { Button } from "#ui/widgets/button.tsx";
import { copyText } from "#ui/widgets/clipboard.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { enterKiosk } from "../kiosk/feature.tsx";
import { followingOf } from "./following.ts";
import { remoteControlOf } from "./remote-control.ts";
import { strings } from "./strings.ts";

const MEASURE_EVERY_MS = 1000;

export const stations: Feature = ({ scene }) => ({
  actions: () => stationActions(scene),
  start() {
    remoteControlOf(scene);
    reportStation(scene);
  },
  panels: { stations: lazy(async () => (await import("./stations-tab.tsx")).StationsTab) },
  slots: { stageNotes: [CameraNote] },
});

function stationActions(scene: Scene): Action[] {
  const { session } = scene;
  const following = followingOf(scene);
  const text = strings();
  const copyLink = async (): Promise<void> => {
    // That page shows the link, where the browser refuses to copy.
    if (!(await copyText(remoteControlOf(scene).link()))) session.layout.show("stations");
  };
  const pushView = (): Promise<unknown> =>
    session.link.stage.pushToStation("all", {
      view: session.views.read(),
      except: [following.standing.value?.id ?? ""],
    });
  return [
    { label: text.enterKiosk, detail: text.kioskHint, run: () => enterKiosk(session) },
    { label: text.copyLink, run: copyLink },
    { label: text.pushView, detail: text.allOthers, needs: "pushToStation", run: pushView },
    ...(following.leaderId.value ? [{ label: text.stopFollowing, run: () => following.follow(undefined) }] : []),
  ];
}

/** Names the station whose camera this one follows, or says that the link's view could not be read. */
function CameraNote(): JSX.Element | null {
  const scene = useScene();
  const following = followingOf(scene);
  const { isLinkDamaged } = remoteControlOf(scene);
  const text = strings();
  if (following.leaderId.value) {
    const name = following.leaderName.value || text.anotherStation;
    const isSilent = following.isLeaderSilent;
    return (
      <p class="camera-note stage-note surface">
        <span class={isSilent ? "warning" : ""}>{isSilent ? text.waitingFor(name) : text.following(name)}</span>
        <Button label={text.stopFollowing} class="raised" onClick={() => following.follow(undefined)} />
      </p>
    );
  }
  if (!isLinkDamaged.value) return null;
  return (
    <p class="camera-note stage-note surface">
      <span class="warning">{text.damagedLink}</span>
      <Button label={text.dismiss} class="raised" onClick={() => (isLinkDamaged.value = false)} />
    </p>
  );
}

/** Keeps this station's entry in the list of stations up to date. */
function reportStation(scene: Scene): void {
  const { link, layout } = scene.session;
  const { viewport } = scene;
  const fps = signal(0);
  const hidden = signal(document.hidden);
  document.addEventListener("visibilitychange", () => (hidden.value = document.hidden));

  // Count animation frames, not rendered ones: a static scene is not rendered again, but is not slow.
  let frames = 0;
  let sinceMs = performance.now();
  viewport.add({
    update() {
      if (viewport.graphics.peek() === "working") frames++;
      return false;
    },
  });
  setInterval(() => {
    fps.value = Math.round((1000 * frames) / (performance.now() - sinceMs));
    frames = 0;
    sinceMs = performance.now();
  }, MEASURE_EVERY_MS);

  effect(() => {
    link.stage.describe({
      name: link.identity.name.value,
      fps: fps.value,
      hidden: hidden.value,
      kiosk: layout.kiosk.value,
      follows: followingOf(scene).leaderId.value ?? null,
    });
  });
}
