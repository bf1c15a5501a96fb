import { signal } from "@preact/signals";
import { Box3, MathUtils, type PerspectiveCamera, Scene, Spherical, Vector3, WebGLRenderer } from "three";
import type { Poses } from "../../client/index.ts";
import { type Angles, frameBox, gridStepFor, type ViewName } from "../camera/framing.ts";
import { FILL, LOWEST_EYE_M } from "../camera/orbit-rig.ts";
import { Sky } from "../scenery/sky.ts";
import { canDraw, type PictureSize, viewSizeFor } from "../stage/picture-size.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { LedPoints } from "../swarm/led-points.ts";
import { ID_COUNT, ShownSwarm } from "../swarm/shown-swarm.ts";
import { CaptureError } from "./capture-error.ts";

/** A second stage, with a canvas, a camera and a swarm of its own, so that the live one goes on undisturbed. */
export class Studio {
  readonly canvas = document.createElement("canvas");
  readonly #size: PictureSize;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera: PerspectiveCamera;
  readonly #view: ViewName | Angles;
  readonly #focus = { targetM: new Vector3(), rangeM: 1, gridStepM: signal(1) };
  readonly #swarm = new ShownSwarm();
  readonly #points = new LedPoints(this.#swarm);
  readonly #layers: StageLayer[];
  /** Every pose is as fresh as can be. */
  readonly #sampledAtMs = new Float64Array(ID_COUNT);

  /** Takes the station's camera and look as they are now. */
  constructor({ view, director, settings }: Station, size: PictureSize) {
    const context = this.canvas.getContext("webgl2", { antialias: false, alpha: false, preserveDrawingBuffer: true });
    if (!context) throw new CaptureError("graphics");
    this.#size = size;
    this.#renderer = new WebGLRenderer({ canvas: this.canvas, context });
    this.#renderer.setDrawingBufferSize(size.widthPx, size.heightPx, 1);
    this.#camera = view.camera.clone();
    this.#camera.aspect = size.widthPx / size.heightPx;
    this.#camera.updateProjectionMatrix();
    const { theta, phi } = new Spherical().setFromVector3(view.camera.position.clone().sub(director.targetM));
    this.#view = director.following.peek() ?? { azimuthRad: theta, elevationRad: Math.PI / 2 - phi };
    this.#focusOn(director.targetM, director.rangeM);
    this.#points.fit(settings.current.peek(), viewSizeFor(size, view.size.peek().height));
    this.#layers = [new Sky(this.#focus)];
    for (const [renderOrder, { object }] of [...this.#layers, this.#points].entries()) {
      if (object) this.#scene.add(Object.assign(object, { renderOrder }));
    }
  }

  /** Moves the camera, in its present view, to where it sees all of these. */
  async frame(moments: AsyncIterable<Poses>): Promise<void> {
    const wholeM = new Box3();
    const boxM = new Box3();
    for await (const poses of moments) {
      this.#place(poses);
      this.#swarm.measure(boxM);
      wholeM.union(boxM);
    }
    if (wholeM.isEmpty()) return;
    const camera = this.#camera;
    const tangent = Math.tan(MathUtils.degToRad(camera.fov / 2));
    const lens = { up: tangent * FILL.up, across: tangent * camera.aspect * FILL.across };
    const { targetM, distanceM, azimuthRad, elevationRad } = frameBox(wholeM, this.#view, lens);
    camera.position.setFromSphericalCoords(distanceM, Math.PI / 2 - elevationRad, azimuthRad).add(targetM);
    camera.position.y = Math.max(camera.position.y, LOWEST_EYE_M);
    camera.lookAt(targetM);
    this.#focusOn(targetM, Math.max(distanceM, camera.position.y));
  }

  draw(poses: Poses): void {
    this.#place(poses);
    this.#points.catchUp(0);
    for (const layer of this.#layers) layer.update(0);
    this.#renderer.render(this.#scene, this.#camera);
    if (!canDraw(this.#renderer.getContext(), this.#size)) throw new CaptureError("graphics");
  }

  /** A page may hold only a few contexts, and the oldest, which is the live one, would be taken first. */
  close(): void {
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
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
