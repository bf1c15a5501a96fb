import { effect } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { drawOptionsOf } from "#session/picture/draw-options.ts";
import type { Session } from "#session/session.ts";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import { lazyState } from "#ui/state/lazy-state.ts";
import { AirframeChoice } from "./airframes/airframe-choice.ts";
import { OrbitRig } from "./camera/orbit-rig.ts";
import { PlanCamera } from "./camera/plan-camera.ts";
import { Coloring } from "./coloring/coloring.ts";
import { Scenery } from "./scenery/scenery.ts";
import { Sky } from "./sky/sky.ts";
import { LedPoints } from "./swarm/led-points.ts";
import { Trails } from "./trails/trails.ts";
import { type SceneLayer, Viewport } from "./viewport/viewport.ts";

/** The 3D picture of a session. */
export interface Scene {
  session: Session;
  viewport: Viewport;
  rig: OrbitRig;
  plan: PlanCamera;
  swarm: ShownSwarm;
  leds: LedPoints;
  airframe: AirframeChoice;
  coloring: Coloring;
  trails: Trails;
  sky: Sky;
  scenery: Scenery;
}

export function openScene(session: Session): Scene {
  const { link } = session;
  const { swarm } = session.picture;
  const viewport = new Viewport(link.meter);
  const trails = new Trails();
  const rig = new OrbitRig(viewport, swarm, trails);
  viewport.add(followLink(session, trails));
  viewport.add(rig);
  effect(() => viewport.postProcessor.lightFor(link.venue.value));

  const sky = new Sky(rig);
  const scenery = new Scenery(session, viewport, sky);
  rig.obstacles = scenery.obstacles;
  const leds = new LedPoints(swarm);
  const airframe = new AirframeChoice(session, swarm, scenery);
  const plan = new PlanCamera(viewport, rig);
  plan.isOn.subscribe((isOn) => (sky.uniforms.isPlan.value = isOn));
  viewport.postProcessor.litSwarm = () => (leds.uniforms.isCoded.value ? undefined : swarm);
  return { session, viewport, rig, plan, swarm, leds, airframe, coloring: new Coloring(), trails, sky, scenery };
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("useScene needs a SceneContext above it.");
  return scene;
}

/** Like `perSession`, for state that needs the scene. */
export function perScene<State extends object>(create: (scene: Scene) => State): (scene: Scene) => State {
  return lazyState(create);
}

/** Sends the station's drawing settings to the stream's worker, and requests the latest data at every frame. */
function followLink({ link, picture, settings }: Session, trails: Trails): SceneLayer {
  const { stage } = link;
  picture.onFrame(({ cut }) => cut && trails.clear());
  effect(() => stage.setDrawOptions({ ...drawOptionsOf(link, settings), stoppedAtMs: link.stoppedAtMs.value }));
  // Without WebGL there is no render loop, but the tables still need data.
  link.tick.subscribe(() => stage.askForFrames());
  return {
    update() {
      stage.askForFrames();
      return false;
    },
  };
}
