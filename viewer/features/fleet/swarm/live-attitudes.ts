import { Frustum, Matrix4, type Mesh, Sphere } from "three";
import { MOST_WATCHED_ATTITUDES } from "#contract/stream/attitudes.ts";
import { SMALLEST_AIRFRAME_PX } from "#scene/airframes/instanced-swarm.ts";
import { SwarmAttitudes } from "#scene/airframes/swarm-attitudes.ts";
import type { Scene } from "#scene/scene.ts";
import { MARK } from "#session/swarm/shown-swarm.ts";

/** As a pin's rotation: 63% of the way in this time. */
const EASING_S = 0.1;
const [frustum, clipFromScene, body] = [new Frustum(), new Matrix4(), new Sphere()];

/** Turns the live swarm's mesh. The stream brings attitudes only for the drones that it asks for: the nearest in view. */
export class LiveAttitudes {
  readonly #scene: Scene;
  #attitudes: SwarmAttitudes | undefined;
  #isStale = false;
  #drawnAtMs = 0;

  constructor(scene: Scene) {
    const { link, picture } = scene.session;
    this.#scene = scene;
    picture.attitudes.subscribe(() => this.#report());
    picture.onFrame((frame) => {
      if (frame.cut) {
        this.#attitudes?.forgetReports();
        this.#report();
      }
      this.#attitudes?.observe(frame);
      this.#isStale = true;
    });
    link.tick.subscribe(() => {
      if (this.#attitudes) picture.watchSpareAttitudes(this.#nearestInView());
      // Slots may have moved.
      this.#isStale = true;
    });
    scene.viewport.add({ update: (nowMs) => this.#draw(nowMs) });
  }

  /** Without a mesh, it asks the stream for nothing. */
  turn(mesh: Mesh | undefined): void {
    const { picture } = this.#scene.session;
    this.#attitudes = mesh && new SwarmAttitudes();
    picture.watchSpareAttitudes(mesh ? this.#nearestInView() : []);
    if (!mesh || !this.#attitudes) return;
    mesh.geometry.setAttribute("attitudeDeg", this.#attitudes.attribute);
    this.#report();
  }

  #report(): void {
    const attitudes = this.#scene.session.picture.attitudes.peek();
    if (attitudes) this.#attitudes?.report(attitudes);
    else this.#attitudes?.forgetReports();
    this.#isStale = true;
  }

  #draw(nowMs: number): boolean {
    const share = -Math.expm1((this.#drawnAtMs - nowMs) / 1000 / EASING_S);
    this.#drawnAtMs = nowMs;
    this.#isStale &&= !!this.#attitudes?.draw(this.#scene.swarm, share);
    return this.#isStale;
  }

  #nearestInView(): number[] {
    const { swarm, leds, viewport } = this.#scene;
    if (swarm.count <= MOST_WATCHED_ATTITUDES) return [...swarm.ids.subarray(0, swarm.count)];
    const { position, projectionMatrix, matrixWorldInverse } = viewport.camera;
    const { radiusM, focalLengthPx } = leds.uniforms;
    const farthestM = (radiusM.value * focalLengthPx.value) / SMALLEST_AIRFRAME_PX;
    frustum.setFromProjectionMatrix(clipFromScene.multiplyMatrices(projectionMatrix, matrixWorldInverse));
    body.radius = radiusM.value;
    const seen: { id: number; rangeM: number }[] = [];
    for (let slot = 0; slot < swarm.count; slot++) {
      swarm.positionAt(slot, this.#drawnAtMs, body.center);
      const rangeM = body.center.distanceTo(position);
      if (rangeM > farthestM || swarm.marks[slot] === MARK.hidden || !frustum.intersectsSphere(body)) continue;
      seen.push({ id: swarm.ids[slot], rangeM });
    }
    seen.sort((one, other) => one.rangeM - other.rangeM);
    return seen.slice(0, MOST_WATCHED_ATTITUDES).map(({ id }) => id);
  }
}
