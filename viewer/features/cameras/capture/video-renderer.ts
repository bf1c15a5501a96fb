import { signal } from "@preact/signals";
import { Box3, type PerspectiveCamera, Spherical, Scene as ThreeScene, Vector3, WebGLRenderer } from "three";
import type { Poses, ShowSummary } from "#client/index.ts";
import type { CameraTrack } from "#contract/api/camera-schemas.ts";
import { DEFAULT_RULES } from "#contract/api/default-director-rules.ts";
import type { QualityChoice } from "#contract/limits/picture.ts";
import type { Pin } from "#contract/limits/pins.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { joinedPins } from "#model/cameras/pins.ts";
import { instancedSwarm } from "#scene/airframes/instanced-swarm.ts";
import { SwarmAttitudes } from "#scene/airframes/swarm-attitudes.ts";
import {
  type Angles,
  frameBox,
  gridStepFor,
  LOWEST_EYE_M,
  lensFor,
  nearPlaneFor,
  type ViewName,
} from "#scene/camera/framing.ts";
import { attributionOf } from "#scene/maps/attribution.ts";
import type { Sparks } from "#scene/pyro/sparks.ts";
import type { Scene } from "#scene/scene.ts";
import type { AssetMessage } from "#scene/scenery/asset-error.ts";
import type { OffscreenScenery } from "#scene/scenery/scenery.ts";
import { LedPoints } from "#scene/swarm/led-points.ts";
import { ledShade } from "#scene/swarm/led-shade.ts";
import { type Look, PLAIN_LOOK } from "#scene/viewport/look.ts";
import type { Obstacles } from "#scene/viewport/obstacles.ts";
import { canDraw, type PictureSize, viewSizeFor } from "#scene/viewport/picture-size.ts";
import { PostProcessor } from "#scene/viewport/post-processor.ts";
import { gpuNameOf, QualityGovernor } from "#scene/viewport/quality.ts";
import { droneRadiusM } from "#session/settings/settings.ts";
import { InterpolatedSwarm } from "#session/swarm/interpolated-swarm.ts";
import type { Picture } from "../director/camera-solver.ts";
import { type LiveDirector, liveDirectorOf } from "../live-director/live-director.ts";
import { locateTarget } from "../live-director/target.ts";
import { sampleWaypoints, type Waypoint } from "../live-director/waypoints.ts";
import { SHOW_PINS } from "../of-show/show-pins.ts";
import { SHOW_RULES } from "../of-show/show-rules.ts";
import { FadePass } from "../track/fade-pass.ts";
import { FilmedDrones } from "../tracked/filmed-drones.ts";
import { PinRenderer } from "../tracked/pin-renderer.ts";
import { trackingOf } from "../tracked/tracking.ts";
import { CaptureError } from "./capture-error.ts";
import { credited } from "./credited.ts";
import { DirectedCamera, type DirectorSetup } from "./directed-camera.ts";
import { filmedSparks, pyroCutAt } from "./filmed-sparks.ts";
import { type FilmedTrack, filmedTrackFor } from "./filmed-track.ts";
import type { Span } from "./frame-times.ts";
import { untilLoaded } from "./until-loaded.ts";

/** Renders video offscreen, with its own canvas, camera and swarm, so that the live viewport is not disturbed. */
export class VideoRenderer {
  /** Holds the finished frame. */
  readonly canvas = document.createElement("canvas");
  readonly #attribution: string;
  readonly #scene: Scene;
  readonly #size: PictureSize;
  readonly #renderer: WebGLRenderer;
  readonly #world = new ThreeScene();
  readonly #postProcessor = new PostProcessor(this.#world);
  readonly #look: Look = { ...PLAIN_LOOK };
  readonly #camera: PerspectiveCamera;
  readonly #view: ViewName | Angles;
  readonly #focus = { targetM: new Vector3(), rangeM: 1, gridStepM: signal(1) };
  readonly #obstacles: Obstacles;
  readonly #scenery: OffscreenScenery;
  readonly #swarm = new InterpolatedSwarm();
  readonly #points = new LedPoints(this.#swarm);
  readonly #drones = new FilmedDrones();
  readonly #tracked: PinRenderer;
  readonly #fitPins: (ofShow: readonly Pin[]) => void;
  #attitudes: SwarmAttitudes | undefined;
  /** All zero, so that no pose counts as stale. */
  readonly #sampledAtMs = new Float64Array(MAX_DRONES);
  /** By name. A tile that failed stays here after the camera has moved on. */
  readonly #missing = new Map<string, AssetMessage>();
  #show: ShowSummary | undefined;
  #sparks: Sparks | undefined;
  readonly #fade = new FadePass();
  #directed: DirectedCamera | undefined;
  #track: FilmedTrack | undefined;

  /** Copies the scene's current camera, scenery and, as marks, its pins. */
  constructor(scene: Scene, size: PictureSize, hasMarks: boolean) {
    const { settings } = scene.session;
    const { viewport, rig, scenery } = scene;
    this.#attribution = attributionOf(scenery.stored.peek());
    // Text needs a 2D canvas, and so a copy of each frame.
    const canvas = this.#attribution ? document.createElement("canvas") : this.canvas;
    const context = canvas.getContext("webgl2", { antialias: false, alpha: false, preserveDrawingBuffer: true });
    if (!context) throw new CaptureError("graphics");
    this.#scene = scene;
    this.#size = size;
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.setDrawingBufferSize(size.widthPx, size.heightPx, 1);
    this.#camera = viewport.camera.clone();
    this.#camera.aspect = size.widthPx / size.heightPx;
    this.#camera.updateProjectionMatrix();
    const { theta, phi } = new Spherical().setFromVector3(viewport.camera.position.clone().sub(rig.targetM));
    this.#view = rig.following.peek() ?? { azimuthRad: theta, elevationRad: Math.PI / 2 - phi };
    this.#focusOn(rig.targetM, rig.rangeM);

    const viewSize = viewSizeFor(size, viewport.size.peek().height);
    this.#obstacles = scenery.obstacles;
    this.#scenery = scenery.offscreenFor({ camera: this.#camera, renderer: this.#renderer, focus: this.#focus });
    this.#postProcessor.lightFor(scenery.stored.peek());
    this.#postProcessor.litSwarm = () => this.#swarm;
    const shadeStrength = scenery.ledShade.peek();
    this.#scenery.layers.push(ledShade(this.#points, () => shadeStrength));
    this.#points.fit(settings.current.peek(), viewSize);
    this.#tracked = new PinRenderer(this.#drones, hasMarks);
    const [own, { droneScale }] = [hasMarks ? trackingOf(scene).pins.own.peek() : [], settings.current.peek()];
    this.#fitPins = (ofShow) => this.#tracked.fit(joinedPins(ofShow, own), droneScale, viewSize);
    if (hasMarks) this.#points.aircraft.push(() => this.#tracked.trackers.map(({ pin }) => pin));
    for (const layer of [...this.#scenery.layers, this.#points]) layer.showMarks?.(hasMarks);
    for (const [renderOrder, { object }] of [...this.#scenery.layers, this.#points, this.#tracked].entries()) {
      if (object) this.#world.add(Object.assign(object, { renderOrder }));
    }
  }

  /** Whether the director or a track moves the camera. It is known after `prepare`. */
  get isDirected(): boolean {
    return !!(this.#directed ?? this.#track);
  }

  /** Whether the drones are meshes, which head along their paths. It is known after `prepare`. */
  get hasAirframes(): boolean {
    return !!this.#attitudes;
  }

  /** The scenery and pyro that any frame so far has lacked. */
  get missing(): AssetMessage[] {
    return [...this.#missing.values()];
  }

  /** Copies the live director's setup and the drones' shape, and reads the show's rules and pins. */
  async prepare(show: ShowSummary, track: CameraTrack | undefined, signal: AbortSignal): Promise<void> {
    this.#show = show;
    const { stage } = this.#scene.session.link;
    const { aspect } = this.#camera;
    const [pins, director] = await Promise.all([
      SHOW_PINS.ofShow(stage, show, signal),
      SHOW_RULES.ofShow(stage, show, signal),
    ]);
    const rules = director?.value;
    this.#fitPins(pins?.value ?? []);
    const [setup, airframe] = await Promise.all([
      directorSetupFor(this.#scene, show, aspect, signal),
      untilLoaded(this.#scene.airframe.airframeFor(show.droneCount), signal),
    ]);
    this.#track = track && filmedTrackFor(this.#scene, show, track, { aspect, rules: rules ?? DEFAULT_RULES });
    this.#directed = setup && !this.#track ? new DirectedCamera({ ...setup, ...(rules && { rules }) }) : undefined;
    this.#world.add(this.#fade.object);
    this.#sparks = await filmedSparks(this.#scene, show, signal);
    if (this.#sparks) {
      this.#world.add(Object.assign(this.#sparks.mesh.object, { renderOrder: this.#points.object.renderOrder - 0.5 }));
    }
    if (!airframe) return;
    const mesh = instancedSwarm(airframe, this.#points.uniforms);
    this.#attitudes = new SwarmAttitudes();
    mesh.geometry.setAttribute("attitudeDeg", this.#attitudes.attribute);
    this.#points.drawAs(mesh);
  }

  /** A video may take its time, so `auto` is the highest level on any GPU. */
  setQuality(choice: QualityChoice): Promise<void> {
    return this.#postProcessor.setQuality(new QualityGovernor(gpuNameOf(this.#renderer)).levelFor(choice));
  }

  /** Moves the camera, keeping its direction, so that it sees all of these poses, and the pyro of their span. */
  async frame(moments: AsyncIterable<Poses>, { startS, endS }: Span, signal: AbortSignal): Promise<void> {
    const wholeM = new Box3();
    const boxM = new Box3();
    for await (const poses of moments) {
      this.#place(poses);
      this.#swarm.measure(boxM);
      wholeM.union(boxM);
    }
    await this.#sparks?.widenOver(wholeM, startS, endS, signal);
    if (wholeM.isEmpty()) return;
    const camera = this.#camera;
    const { position } = camera;
    const lens = lensFor(camera.fov, camera.aspect);
    const { targetM, distanceM, azimuthRad, elevationRad } = frameBox(wholeM, this.#view, lens);
    position.setFromSphericalCoords(distanceM, Math.PI / 2 - elevationRad, azimuthRad).add(targetM);
    position.y = Math.max(position.y, this.#obstacles.groundAtM(position.x, position.z) + LOWEST_EYE_M);
    camera.lookAt(targetM);
    this.#settle(distanceM, 0);
  }

  /**
   * Takes a moment before the video starts, so that the drones' velocities are known at the first frame.
   */
  preRoll(poses: Poses, timeS: number): void {
    this.#directed?.watch(poses, timeS);
    this.#track?.shoot(poses, timeS);
    this.#attitudes?.follow(poses, timeS);
  }

  /** Call it with increasing times. */
  async draw(poses: Poses, timeS: number, signal: AbortSignal): Promise<void> {
    const nowMs = timeS * 1000;
    this.#place(poses);
    this.#points.catchUp(0);
    this.#attitudes?.follow(poses, timeS);
    this.#attitudes?.draw(this.#swarm, 1);
    const tracked = this.#track?.shoot(poses, timeS);
    this.#fade.set(tracked?.fade ?? 0);
    const picture = tracked ?? this.#directed?.shoot(poses, timeS);
    if (picture) this.#adopt(picture);
    this.#drones.poses = poses;
    this.#tracked.update(nowMs, this.#camera.position);
    await untilLoaded(this.#scenery.loaded(this.#show && { show: this.#show, timeS }), signal);
    for (const layer of this.#scenery.layers) layer.update(nowMs);
    for (const message of this.#scenery.missing()) this.#missing.set(message.name, message);
    if (this.#sparks) await untilLoaded(this.#sparks.showExactly(timeS), signal);
    if (this.#sparks?.trouble && !this.#missing.has("pyro")) this.#missing.set("pyro", pyroCutAt(timeS));
    this.#postProcessor.draw(this.#renderer, this.#camera, this.#look, nowMs);
    if (!canDraw(this.#renderer.getContext(), this.#size)) throw new CaptureError("graphics");
    credited(this.#renderer.domElement, this.#attribution, this.canvas);
  }

  /** A page may hold only a few WebGL contexts, and the browser evicts the oldest, which is the live one. */
  close(): void {
    this.#sparks?.setPlan(undefined);
    this.#scenery.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #adopt({ positionM, quaternion, fovDeg, look, rangeM, isInside }: Picture): void {
    this.#camera.position.copy(positionM);
    this.#camera.quaternion.copy(quaternion);
    this.#camera.fov = fovDeg;
    Object.assign(this.#look, look);
    // In a cockpit, the near plane cuts away the subject's own airframe and light.
    this.#settle(rangeM, isInside ? rangeM + 2 * this.#points.uniforms.radiusM.value : 0);
  }

  /** Updates the near plane and the ground grid after a camera move. Nothing nearer than `clearM` is drawn. */
  #settle(distanceM: number, clearM: number): void {
    const camera = this.#camera;
    const { x, y, z } = camera.position;
    camera.near = Math.max(clearM, nearPlaneFor(Math.min(distanceM, y - this.#obstacles.groundAtM(x, z))));
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    const targetM = camera.getWorldDirection(new Vector3()).multiplyScalar(distanceM).add(camera.position);
    this.#focusOn(targetM, Math.max(distanceM, y));
  }

  #focusOn(targetM: Vector3, rangeM: number): void {
    this.#focus.targetM.copy(targetM);
    this.#focus.rangeM = rangeM;
    this.#focus.gridStepM.value = gridStepFor(rangeM);
  }

  #place(poses: Poses): void {
    const times = { placedAtMs: this.#sampledAtMs, heardAtMs: this.#sampledAtMs, timeMs: 0 };
    this.#swarm.apply({ ...poses, ...times, count: poses.ids.length, idsChanged: true, cut: true, feeds: [] }, 0, 0);
    this.#swarm.review(0, Infinity, false);
  }
}

/** A snapshot of the live director's setup. Undefined if it is off. */
async function directorSetupFor(
  scene: Scene,
  show: ShowSummary,
  aspect: number,
  signal: AbortSignal,
): Promise<DirectorSetup | undefined> {
  const liveDirector = liveDirectorOf(scene);
  const { director } = liveDirector;
  if (!director) return undefined;
  const waypoints: Waypoint[] = [];
  const setup: DirectorSetup = {
    rules: liveDirector.rules.table.peek(),
    // In a video, nobody can accept a suggestion.
    shot: director.mode === "automatic" ? undefined : director.shot,
    target: targetOf(scene, liveDirector),
    subjectIds: liveDirector.subject.ids.peek(),
    droneRadiusM: droneRadiusM(scene.session.settings.current.peek()),
    cues: show.cues,
    waypoints,
    setting: {
      aspect,
      obstacles: scene.scenery.obstacles,
      pointsOfInterest: scene.scenery.points.peek(),
      reducedMotion: liveDirector.prefersReducedMotion.peek(),
      seatM: liveDirector.seatM,
    },
  };
  if (show.droneCount === 1) await sampleWaypoints(scene.session.link, show.id, show.cues, waypoints, signal);
  return setup;
}

/** Only a target that the user chose. The director's own choice depends on the live playhead. */
function targetOf(scene: Scene, liveDirector: LiveDirector): DirectorSetup["target"] {
  const target = liveDirector.isLockedByHand ? liveDirector.target.peek() : undefined;
  if (!target || "id" in target) return target?.id;
  const positionM = new Vector3();
  locateTarget(scene, target, 0, positionM);
  return { name: "", positionM };
}
