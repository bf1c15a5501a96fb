import { computed, effect } from "@preact/signals";
import { wrap } from "comlink";
import type { Object3D } from "three";
import type { Feed } from "#contract/stream/frame.ts";
import { demoLevelsAt } from "#engines/demo/staging/levels.ts";
import { demoRig, demoRigPlacement, isDemoRig } from "#engines/demo/staging/rig.ts";
import { RigDrawing } from "#scene/lighting/rig-drawing.ts";
import type { Scene } from "#scene/scene.ts";
import { siteRigOf } from "#session/rig/site-rig.ts";
import type { Session } from "#session/session.ts";
import { type StagedDemo, stagingOf, type UniverseLevels } from "#session/staging/staging.ts";
import type { DemoCalls } from "./demo-worker.ts";

/** The staging goes on for this long after the demo's last frame, and then freezes as its drones have. */
const COAST_MS = 1000;

/** Supplies the staging while a demo flies, and draws its rig in `parent` unless the site has one. Returns the layer's update. */
export function stageDemo({ session, sky, viewport }: Scene, parent: Object3D): () => boolean {
  const { link, settings } = session;
  const staging = stagingOf(session);
  const drones = computed(() =>
    staging.show.value === "demo" ? link.sampleFrame()?.feeds.find(isDemo)?.demo?.drones : undefined,
  );
  let drawing: RigDrawing | undefined;

  effect(() => {
    if (!drones.value) return;
    const worker = new Worker(new URL("./demo-worker.ts", import.meta.url), { type: "module", name: "demo" });
    const calls = wrap<DemoCalls>(worker);
    void calls.plan(drones.value).then((plan) => {
      staging.demo.value = {
        ...plan,
        timeS: () => timeInLoopS(session, plan.durationS),
        pathsOf: (request) => calls.pathsOf(request),
      };
    });
    return () => {
      worker.terminate();
      staging.demo.value = undefined;
    };
  });

  const isRigDrawn = computed(
    () => !!staging.demo.value && settings.current.value.showRig && link.venue.value?.rig === null,
  );
  effect(() => {
    if (!drones.value || !isRigDrawn.value) return;
    const { rig, meshes } = demoRig();
    drawing = new RigDrawing(rig, meshes, sky);
    drawing.place(demoRigPlacement(drones.value));
    parent.add(drawing.object);
    return () => {
      drawing?.dispose();
      drawing = undefined;
      viewport.invalidate();
    };
  });

  // A site that took the demo's rig has it lit by the demo. Any other rig is left to its desk.
  staging.levelSources.demo = () => {
    const site = siteRigOf(session).loaded.peek();
    return site && isDemoRig(site.rig) ? levelsOf(staging.demo.peek()) : undefined;
  };
  return () => drawing?.show(levelsOf(staging.demo.peek()), null) ?? false;
}

function isDemo({ demo }: Feed): boolean {
  return demo !== undefined;
}

function timeInLoopS({ link, picture }: Session, loopS: number): number | undefined {
  const feed = link.stage.frame?.feeds.find(isDemo);
  if (!feed?.demo) return undefined;
  return Math.max(0, feed.demo.timeS + Math.min(picture.timeMs() - feed.sampledAtMs, COAST_MS) / 1000) % loopS;
}

function levelsOf(demo: StagedDemo | undefined): UniverseLevels | undefined {
  const timeS = demo?.timeS();
  return demo && timeS !== undefined ? demoLevelsAt(demo.scenes, timeS) : undefined;
}
