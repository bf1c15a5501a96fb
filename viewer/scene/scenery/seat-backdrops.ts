import {
  type Camera,
  CustomBlending,
  Euler,
  MathUtils,
  Matrix3,
  Matrix4,
  Mesh,
  OneFactor,
  ShaderMaterial,
  type Texture,
  Vector2,
} from "three";
import type { Seat } from "#contract/api/venue-schemas.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { RAY_VERTEX, screenTriangle } from "../light/screen-triangle.ts";
import { AssetCache } from "./asset-cache.ts";
import { loadImage } from "./ground.ts";
import { freeTexture } from "./object-tree.ts";
import type { VenueHost } from "./venue-host.ts";

/** A photograph is true from one place only, so it fades as the camera leaves the seat. */
const FADE_M = { from: 2, to: 6 };
const LONGEST_SIDE_PX = 4096;

const FRAGMENT = /* glsl */ `
  uniform sampler2D photo;
  uniform mat3 lensFromScene;
  uniform vec2 halfSize; // One metre from the lens.
  uniform float brightness, opacity;
  varying vec3 ray;

  void main() {
    vec3 sight = lensFromScene * ray;
    vec2 fromCentre = sight.xy / max(-sight.z, 1e-6) / halfSize;
    vec4 paint = texture2D(photo, 0.5 + vec2(0.5, -0.5) * fromCentre);
    float inside = 1.0 - smoothstep(0.94, 1.0, max(abs(fromCentre.x), abs(fromCentre.y)));
    gl_FragColor = vec4(linearToOutputTexel(paint).rgb * brightness, paint.a * inside * opacity);
  }
`;

/** Shows a seat's photograph to a camera at that seat. It covers the sky and the ground; models stand before it. */
export class SeatBackdrops {
  readonly photos: AssetCache<Texture<ImageBitmap>>;
  readonly #uniforms = {
    photo: { value: null as Texture | null },
    lensFromScene: { value: new Matrix3() },
    halfSize: { value: new Vector2(1, 1) },
    brightness: { value: 1 },
    opacity: { value: 0 },
  };
  readonly object = new Mesh(
    screenTriangle(),
    new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader: RAY_VERTEX,
      fragmentShader: FRAGMENT,
      blending: CustomBlending,
      blendSrcAlpha: OneFactor,
      depthTest: false,
    }),
  );
  #seats: Seat[] = [];

  constructor(host: VenueHost) {
    this.photos = new AssetCache<Texture<ImageBitmap>>({
      load: async (id) => loadImage(host.urlOf(id), LONGEST_SIDE_PX),
      free: freeTexture,
      onLoaded: host.onChange,
      report: host.report,
    });
    Object.assign(this.object, { visible: false, frustumCulled: false, renderOrder: -0.6 });
    this.object.onBeforeRender = (_renderer, _scene, camera) => this.#aimFor(camera);
  }

  show(seats: Seat[]): void {
    this.#seats = seats;
    this.photos.keepOnly(seats.flatMap(({ backdrop }) => backdrop?.assetId ?? []));
    this.object.visible = seats.some(({ backdrop }) => backdrop);
  }

  #aimFor(camera: Camera): void {
    const uniforms = this.#uniforms;
    const awayM = ({ positionCm }: Seat): number => inScene(positionCm).distanceTo(camera.position);
    // Of seats in one place, as new ones are, one with a photograph wins.
    const seat = this.#seats.reduce((a, b) => ((awayM(a) - awayM(b) || (a.backdrop ? -1 : 1)) < 0 ? a : b));
    const photo = this.photos.get(seat.backdrop?.assetId);
    uniforms.opacity.value = photo ? 1 - MathUtils.smoothstep(awayM(seat), FADE_M.from, FADE_M.to) : 0;
    uniforms.photo.value = (uniforms.opacity.value > 0 && photo) || null;
    if (!photo || !seat.backdrop) return;
    const { bearingDeg, tiltDeg, rollDeg, widthDeg, brightness } = seat.backdrop;
    const [tiltRad, turnRad, rollRad] = [tiltDeg, -bearingDeg, -rollDeg].map(MathUtils.degToRad);
    const sceneFromLens = new Matrix4().makeRotationFromEuler(new Euler(tiltRad, turnRad, rollRad, "YXZ"));
    uniforms.lensFromScene.value.setFromMatrix4(sceneFromLens).transpose();
    const halfWidth = Math.tan(MathUtils.degToRad(widthDeg / 2));
    uniforms.halfSize.value.set(halfWidth, (halfWidth * photo.image.height) / photo.image.width);
    uniforms.brightness.value = brightness;
  }
}
