import { signal } from "@preact/signals";
import { transfer, wrap } from "comlink";
import { Box3, MathUtils, Object3D, Vector3, type WebGLRenderer } from "three";
import { frameBox, gridStepFor, nearPlaneFor } from "#scene/camera/framing.ts";
import { benchmarkRig } from "#scene/lighting/benchmark-rig.ts";
import { benchmarkSparks } from "#scene/pyro/benchmark-sparks.ts";
import { free } from "#scene/scenery/object-tree.ts";
import { Sky } from "#scene/sky/sky.ts";
import { LedPoints } from "#scene/swarm/led-points.ts";
import { gpuNameOf } from "#scene/viewport/quality.ts";
import { Viewport } from "#scene/viewport/viewport.ts";
import { FrameReceiver } from "#session/frames/frame-receiver.ts";
import type { FrameTransfer } from "#session/frames/frame-transfer.ts";
import { type Cost, CostMeter } from "#session/link/cost-meter.ts";
import type { FrameRequest } from "#session/link/stream-messages.ts";
import { defaultSettings } from "#session/settings/settings.ts";
import { type Machine, percentile, type Result, STAGING, type StagingCost, type Trial } from "./results.ts";
import type { PlayShow } from "./show-worker.ts";

/** The benchmark show's bounding box, in scene coordinates. */
const SHOW_M = new Box3(new Vector3(-75, 15, -30), new Vector3(75, 145, 30));
/** The warm-up's length, as a fraction of the measured time. */
const WARM_UP_SHARE = 0.25;
const IDLE_MS = 500;
const DRAWS = { most: 50, withinMs: 250 };
/** Scripts are timed by frames, since the compiler warms up by calls. A run outlasts the rounding of a browser's clock. */
const SCRIPT_RUNS = { frames: 20, warmUp: 6, timed: 11 };
const NO_VERTICES = { start: 0, count: 0 };

/** Times the console's renderer with the sky, the benchmark show and, where a trial asks, a rig and pyrotechnics. */
export class BenchmarkRunner {
  readonly #meter = new CostMeter();
  readonly view = new Viewport(this.#meter);
  readonly #focus = { gridStepM: signal(1), targetM: new Vector3(), rangeM: 1 };
  readonly #sky = new Sky(this.#focus);
  readonly #swarms = new Object3D();
  /** Both run at each animation frame. The first returns whether there is a swarm to draw. */
  #advance: ((nowMs: number) => boolean) | undefined;
  #onFrame: ((nowMs: number) => void) | undefined;
  #staging: { object: Object3D; update(timeS: number): void; dispose?(): void }[] = [];

  constructor() {
    this.view.size.subscribe(() => this.#aim());
    this.view.add(this.#sky);
    this.view.add({
      object: this.#swarms,
      update: (nowMs) => {
        this.#onFrame?.(nowMs);
        for (const part of this.#staging) part.update(nowMs / 1000);
        return this.#advance?.(nowMs) ?? false;
      },
    });
  }

  async describe(signal: AbortSignal): Promise<Machine> {
    const context = this.#renderer().getContext();
    // Load only lengthens a frame interval, and timer rounding shortens some, so the shortest ones are averaged.
    const gapsMs = await this.#timeFrames(IDLE_MS, signal);
    const quickMs = gapsMs.filter((gapMs) => gapMs < 1.5 * percentile(gapsMs, 25));
    return {
      gpu: gpuNameOf(this.#renderer()),
      widthPx: context.drawingBufferWidth,
      heightPx: context.drawingBufferHeight,
      refreshHz: rateOf(quickMs),
    };
  }

  /** Renders at every animation frame. The last frame stays on screen. */
  async measure({ drones, quality, isStaged }: Trial, durationS: number, signal: AbortSignal): Promise<Result> {
    this.view.qualityChoice = quality;
    await this.view.postProcessor.setQuality(quality);
    const worker = new Worker(new URL("./show-worker.ts", import.meta.url), { type: "module" });
    const receiver = new FrameReceiver();
    const { port1: framePort, port2 } = new MessageChannel();
    try {
      await abortable<void>(signal, (resolve, reject) => {
        worker.onerror = () => reject(new Error("its worker did not start"));
        wrap<PlayShow>(worker)(drones, durationS * (1 + 2 * WARM_UP_SHARE), transfer(port2, [port2])).catch(reject);
        framePort.onmessage = ({ data }: MessageEvent<FrameTransfer>) => {
          this.#meter.time(() => receiver.open(data));
          resolve();
        };
      });
      this.#show(receiver, framePort);
      const staging = isStaged ? await this.#addStaging(signal) : undefined;
      await this.#timeFrames(durationS * WARM_UP_SHARE * 1000, signal);
      const before = this.#meter.read();
      const gapsMs = await this.#timeFrames(durationS * 1000, signal);
      const after = this.#meter.read();
      return {
        fps: rateOf(gapsMs),
        frameMs: [50, 95, 99].map((percent) => percentile(gapsMs, percent)),
        mainThreadMs: msPerFrame(before, after),
        drawMs: this.#timeDrawing(),
        drawCalls: after.drawCalls,
        staging,
        quality: this.view.quality.peek(),
      };
    } finally {
      this.#advance = this.#onFrame = undefined;
      this.#stage(0);
      this.view.invalidate();
      framePort.close();
      worker.terminate();
    }
  }

  /**
   * Puts all of `STAGING` on stage, and tells what that costs the main thread. Meanwhile each draw call is made with no
   * vertices: a slow GPU would leave too few frames to time, and keep the main thread waiting in them.
   */
  async #addStaging(signal: AbortSignal): Promise<StagingCost> {
    const renderer = this.#renderer();
    const { renderBufferDirect } = renderer;
    renderer.renderBufferDirect = (camera, scene, geometry, material, object) =>
      renderBufferDirect.call(renderer, camera, scene, geometry, material, object, NO_VERTICES);
    try {
      const bareMs = await this.#timeScripts(signal);
      this.#stage(0.1);
      await this.#timeFrames(0, signal);
      const tenthDrawCalls = this.#meter.read().drawCalls;
      this.#stage(1);
      return { addedMs: (await this.#timeScripts(signal)) - bareMs, tenthDrawCalls };
    } finally {
      renderer.renderBufferDirect = renderBufferDirect;
    }
  }

  /** The main thread's time for each frame, in the median run. */
  async #timeScripts(signal: AbortSignal): Promise<number> {
    const runsMs: number[] = [];
    while (runsMs.length < SCRIPT_RUNS.warmUp + SCRIPT_RUNS.timed) {
      const before = this.#meter.read();
      await this.#timeFrames(0, signal, SCRIPT_RUNS.frames);
      runsMs.push(msPerFrame(before, this.#meter.read()));
    }
    return percentile(runsMs.slice(SCRIPT_RUNS.warmUp), 50);
  }

  /** Replaces the rig and the effects by this share of `STAGING`. */
  #stage(share: number): void {
    for (const part of this.#staging) {
      part.dispose?.();
      free(part.object);
    }
    this.#staging =
      share > 0 ? [benchmarkRig(share * STAGING.fixtures, this.#sky), benchmarkSparks(share * STAGING.effects)] : [];
    for (const { object } of this.#staging) this.view.world.add(object);
  }

  #show(receiver: FrameReceiver, framePort: MessagePort): void {
    const points = new LedPoints(receiver.swarm);
    const { object } = points;
    this.view.postProcessor.litSwarm = () => receiver.swarm;
    points.fit(defaultSettings(), this.view.size.peek());
    object.addEventListener("removed", () => {
      object.geometry.dispose();
      object.material.dispose();
    });
    object.renderOrder = this.#swarms.renderOrder;
    this.#swarms.clear().add(object);
    this.#advance = (nowMs) => {
      const buffers = receiver.takeUsed();
      const request: FrameRequest = { name: "frame", buffers, pageMs: performance.now() };
      if (buffers.length > 0) framePort.postMessage(request, buffers);
      points.catchUp(nowMs);
      return true;
    };
  }

  /** The intervals between animation frames: at least `leastFrames` of them, however slow. */
  #timeFrames(durationMs: number, signal: AbortSignal, leastFrames = 2): Promise<number[]> {
    const timesMs: number[] = [];
    return abortable(signal, (resolve) => {
      this.#onFrame = (nowMs) => {
        if (timesMs.push(nowMs) <= leastFrames || nowMs - timesMs[0] < durationMs) return;
        this.#onFrame = undefined;
        resolve(timesMs.slice(1).map((timeMs, index) => timeMs - timesMs[index]));
      };
    });
  }

  #timeDrawing(): number {
    const renderer = this.#renderer();
    const context = renderer.getContext();
    // Reading a pixel is the one way to wait for the GPU that every browser honours.
    const finish = (): number => {
      context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
      return performance.now();
    };
    const startMs = finish();
    let draws = 0;
    let elapsedMs = 0;
    while (draws < DRAWS.most && elapsedMs < DRAWS.withinMs) {
      this.view.postProcessor.draw(renderer, this.view.camera, this.view.look, startMs);
      draws++;
      elapsedMs = finish() - startMs;
    }
    return elapsedMs / draws;
  }

  #renderer(): WebGLRenderer {
    if (!this.view.renderer) throw new Error("there is no WebGL 2");
    return this.view.renderer;
  }

  #aim(): void {
    const { camera } = this.view;
    const up = Math.tan(MathUtils.degToRad(camera.fov / 2));
    const shot = frameBox(SHOW_M, "overview", { up, across: up * camera.aspect });
    const { targetM, distanceM } = shot;
    camera.position.setFromSphericalCoords(distanceM, Math.PI / 2 - shot.elevationRad, shot.azimuthRad).add(targetM);
    camera.lookAt(targetM);
    camera.near = nearPlaneFor(camera.position.y);
    camera.updateProjectionMatrix();
    Object.assign(this.#focus, { targetM, rangeM: distanceM });
    this.#focus.gridStepM.value = gridStepFor(distanceM);
  }
}

function msPerFrame(before: Cost, after: Cost): number {
  return (after.mainThreadMs - before.mainThreadMs) / (after.renderedFrames - before.renderedFrames);
}

function rateOf(gapsMs: number[]): number {
  return (1000 * gapsMs.length) / gapsMs.reduce((sum, gapMs) => sum + gapMs);
}

/** A promise that an abort rejects. */
function abortable<Value>(
  signal: AbortSignal,
  start: (resolve: (value: Value) => void, reject: (error: Error) => void) => void,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    start(resolve, reject);
  });
}
