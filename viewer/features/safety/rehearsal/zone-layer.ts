import { effect } from "@preact/signals";
import { BufferGeometry, DataTexture, DoubleSide, LinearFilter, Mesh, RGFormat, ShaderMaterial } from "three";
import type { Scene } from "#scene/scene.ts";
import type { SceneLayer } from "#scene/viewport/viewport.ts";
import { zoneFinderOf } from "./zone-finder.ts";
import { zoneGeometry, zoneTexels } from "./zone-geometry.ts";

const OUTDATED_STRENGTH = 0.4;

const VERTEX = /* glsl */ `
  varying vec2 onGrid;
  void main() {
    onGrid = uv;
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
  }
`;

/** The hatch is spaced on the screen, so that it reads from any distance. */
const FRAGMENT = /* glsl */ `
  uniform sampler2D cells;
  uniform float strength;
  varying vec2 onGrid;
  void main() {
    vec2 cell = texture2D(cells, onGrid).rg;
    vec2 depthPx = (cell - 0.45) / max(fwidth(cell), 0.0001);
    vec2 inside = clamp(depthPx, 0.0, 1.0);
    vec2 marginPx = min(onGrid, 1.0 - onGrid) / fwidth(onGrid);
    float rim = 1.0 - smoothstep(1.5, 2.5, min(depthPx.x, min(marginPx.x, marginPx.y)));
    float hatch = step(0.6, fract((gl_FragCoord.x + gl_FragCoord.y) / 12.0));
    vec4 paint = mix(vec4(0.25, 0.8, 0.75, 0.26), vec4(1.0, 0.16, 0.16, 0.28 + 0.55 * hatch), inside.y);
    gl_FragColor = vec4(paint.rgb, max(paint.a, 0.85 * rim) * inside.x * strength);
  }
`;

/** Draws the drop zone as one mesh draped on the ground. It is faint while outdated. */
export function zoneLayer(scene: Scene): SceneLayer {
  const { found, drawn, outdatedBy } = zoneFinderOf(scene);
  const venue = scene.scenery;
  const uniforms = { cells: { value: new DataTexture() }, strength: { value: 1 } };
  const object = new Mesh(
    new BufferGeometry(),
    new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    }),
  );
  effect(() => {
    const grid = found.value?.zone.grid;
    void venue.groundChanges.value;
    if (!grid?.cells) return;
    object.geometry.dispose();
    object.geometry = zoneGeometry(grid, (xM, zM) => venue.venueLayer.ground.groundAtM(xM, zM));
    uniforms.cells.value.dispose();
    uniforms.cells.value = Object.assign(new DataTexture(zoneTexels(grid), grid.columns, grid.rows, RGFormat), {
      magFilter: LinearFilter,
      minFilter: LinearFilter,
      needsUpdate: true,
    });
    scene.viewport.invalidate();
  });
  effect(() => {
    object.visible = !!drawn.value?.zone.grid.cells;
    uniforms.strength.value = outdatedBy.value ? OUTDATED_STRENGTH : 1;
    scene.viewport.invalidate();
  });
  return { object, update: () => false };
}
