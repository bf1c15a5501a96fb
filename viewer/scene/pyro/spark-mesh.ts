import {
  BufferGeometry,
  DataTexture,
  DoubleSide,
  FloatType,
  FogExp2,
  Mesh,
  type PixelFormat,
  RedFormat,
  RGBAFormat,
  type ShaderMaterial,
  Sphere,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { PATHS } from "#contract/limits/drone-paths.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import { LIGHT_UNIFORMS, lightMaterial } from "../light/light-material.ts";
import type { Obstacles } from "../viewport/obstacles.ts";
import { AT, ROW_SIZE, TEXTURE_WIDTH } from "./emitter-row.ts";
import { BLOCK_SPARKS, BLOCKS_PER_ROW, SPARK_FRAGMENT, SPARK_VERTEX } from "./spark-shader.ts";
import { MOST_EMITTERS, type SparkWindow, WINDOW_S } from "./spark-window.ts";

/** By quality. Past it, all effects are thinned alike, down to one block each. */
const SPARK_BUDGETS = [64_000, 192_000, 512_000];
const COARSE_BUDGET = 4000;
const MOST_BLOCKS =
  Math.ceil((Math.max(...SPARK_BUDGETS) / BLOCK_SPARKS + MOST_EMITTERS) / TEXTURE_WIDTH) * TEXTURE_WIDTH;
const CM_PER_M = 100;
const placeM = new Vector3();

/** The sparks of one window, at any time in it, in one draw call. */
export class SparkMesh {
  readonly object: Mesh<BufferGeometry, ShaderMaterial>;
  readonly #blocks = new Float32Array(MOST_BLOCKS);
  readonly #uniforms = {
    emitters: { value: new DataTexture() },
    paths: { value: new DataTexture() },
    blocks: { value: textureOf(this.#blocks, RedFormat) },
    pathsFromS: { value: 0 },
    pathSteps: { value: 2 },
    timeS: { value: 0 },
    viewportPx: { value: new Vector2() },
    fogPerM: { value: 0 },
    isSchematic: { value: false },
  };
  /** The rows of the emitters that burn now. */
  readonly #burning = new Uint16Array(MOST_EMITTERS);
  #burningCount = 0;
  #window: SparkWindow | undefined;
  /** The budget that the blocks were handed out for. Unset once other emitters burn. */
  #budget: number | undefined;
  #nextOnGround = 0;

  constructor() {
    const uniforms = this.#uniforms;
    const geometry = Object.assign(new BufferGeometry(), { boundingSphere: new Sphere() });
    const shaders = { vertexShader: SPARK_VERTEX, fragmentShader: SPARK_FRAGMENT };
    this.object = new Mesh(geometry, lightMaterial({ uniforms, ...shaders, side: DoubleSide }));
    Object.assign(this.object, { frustumCulled: false, visible: false, matrixAutoUpdate: false });
    const axis = (north: number, east: number, up: number) => sceneFromStage(north, east, up, new Vector3());
    this.object.matrix.makeBasis(axis(CM_PER_M, 0, 0), axis(0, CM_PER_M, 0), axis(0, 0, CM_PER_M));
    this.object.matrixWorldNeedsUpdate = true;
    const viewportPx = new Vector4();
    this.object.onBeforeRender = (renderer, { fog }) => {
      renderer.getCurrentViewport(viewportPx);
      uniforms.viewportPx.value.set(viewportPx.width, viewportPx.height);
      uniforms.fogPerM.value = fog instanceof FogExp2 ? fog.density : 0;
      const { isCoarse, quality } = LIGHT_UNIFORMS;
      this.#handOutBlocks(isCoarse.value ? COARSE_BUDGET : SPARK_BUDGETS[quality.value]);
    };
  }

  get isBurning(): boolean {
    return this.#burningCount > 0;
  }

  /** Draws in one colour that no firework has, as a diagram. */
  set isSchematic(isOn: boolean) {
    this.#uniforms.isSchematic.value = isOn;
  }

  /** Returns whether the picture has changed. */
  show(window: SparkWindow | undefined, timeS: number): boolean {
    const uniforms = this.#uniforms;
    const sinceS = timeS - (window?.startS ?? timeS);
    if (window === this.#window && sinceS === uniforms.timeS.value) return false;
    if (window !== this.#window) this.#adopt(window);
    const wasBurning = this.isBurning;
    uniforms.timeS.value = sinceS;
    this.#findBurning(sinceS);
    this.object.visible = this.isBurning;
    return wasBurning || this.isBurning;
  }

  /** Reads the ground's height under the next `most` emitters, or under all if it has moved. Returns whether it has. */
  standOn(ground: Pick<Obstacles, "groundAtM">, most = Infinity): boolean {
    if (!this.#window) return false;
    const { rows, paths, count, steps } = this.#window;
    let hasMoved = false;
    for (let done = 0; done < count && (hasMoved || done < most); done++) {
      this.#nextOnGround = (this.#nextOnGround + 1) % count;
      const at = this.#nextOnGround * ROW_SIZE;
      const sample = ((rows[at + AT.pathRow] + 1) * steps - (WINDOW_S * PATHS.rateHz) / 2) * PATHS.sampleSize;
      if (rows[at + AT.pathRow] >= 0) sceneFromStage(paths[sample], paths[sample + 1], 0, placeM);
      else sceneFromStage(rows[at + AT.north] * CM_PER_M, rows[at + AT.east] * CM_PER_M, 0, placeM);
      const floorM = Math.fround(ground.groundAtM(placeM.x, placeM.z));
      hasMoved ||= floorM !== rows[at + AT.floorM];
      rows[at + AT.floorM] = floorM;
    }
    if (hasMoved) this.#uniforms.emitters.value.needsUpdate = true;
    return hasMoved;
  }

  #adopt(window: SparkWindow | undefined): void {
    const { emitters, paths, pathsFromS, pathSteps } = this.#uniforms;
    this.#window = window;
    this.#budget = undefined;
    emitters.value.dispose();
    paths.value.dispose();
    if (!window) return;
    emitters.value = textureOf(window.rows, RGBAFormat);
    paths.value = textureOf(window.paths, RGBAFormat);
    pathsFromS.value = window.pathsFromS;
    pathSteps.value = window.steps;
  }

  #findBurning(timeS: number): void {
    const { rows, count = 0 } = this.#window ?? {};
    let found = 0;
    for (let row = 0, at = 0; rows && row < count; row++, at += ROW_SIZE) {
      const ageS = timeS - rows[at + AT.startS];
      if (ageS < 0 || ageS >= rows[at + AT.burnS] + rows[at + AT.sparkS]) continue;
      if (this.#burning[found] !== row) this.#budget = undefined;
      this.#burning[found++] = row;
    }
    if (found !== this.#burningCount) this.#budget = undefined;
    this.#burningCount = found;
  }

  #handOutBlocks(budget: number): void {
    if (!this.#window || budget === this.#budget) return;
    this.#budget = budget;
    const { rows } = this.#window;
    const burning = this.#burning.subarray(0, this.#burningCount);
    // Each emitter has a glow too.
    const sparksOf = (row: number): number => rows[row * ROW_SIZE + AT.sparks] + 1;
    const share = Math.min(1, budget / burning.reduce((sum, row) => sum + sparksOf(row), 0));
    let count = 0;
    for (const row of burning) {
      const blocks = Math.ceil((share * sparksOf(row)) / BLOCK_SPARKS);
      for (let block = 0; block < blocks; block++) this.#blocks[count++] = row * BLOCKS_PER_ROW + block;
    }
    this.#uniforms.blocks.value.needsUpdate = true;
    this.object.geometry.setDrawRange(0, count * BLOCK_SPARKS * 3);
  }
}

function textureOf(data: Float32Array, format: PixelFormat): DataTexture {
  const lines = data.length / TEXTURE_WIDTH / (format === RedFormat ? 1 : 4);
  return Object.assign(new DataTexture(data, TEXTURE_WIDTH, lines, format, FloatType), { needsUpdate: true });
}
