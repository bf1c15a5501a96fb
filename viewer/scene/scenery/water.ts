import { Box3, BufferGeometry, DoubleSide, Mesh, Object3D, ShaderMaterial, ShapeUtils, Vector2, Vector3 } from "three";
import type { WaterArea } from "#contract/api/venue-schemas.ts";
import { inScene } from "#session/swarm/scene-frame.ts";
import { NOISE } from "../light/ground-pattern.ts";
import { LIGHT_UNIFORMS, type LightRole, PASS } from "../light/light-material.ts";
import type { Sky } from "../sky/sky.ts";
import type { Ground } from "./ground.ts";
import { free } from "./object-tree.ts";

/** Clear of the terrain that it lies on. */
const ABOVE_GROUND_M = 0.05;

const VERTEX = /* glsl */ `
  varying vec3 sightM;
  void main() {
    vec4 viewM = modelViewMatrix * vec4(position, 1.0);
    sightM = viewM.xyz * mat3(viewMatrix);
    gl_Position = projectionMatrix * viewM;
  }
`;

const FRAGMENT = /* glsl */ `
  ${NOISE}
  uniform vec3 zenith, lowSky, horizonGlow;
  uniform sampler2D mirrored;
  uniform float rippleS;
  uniform bool hasSky;
  uniform int lightPass, quality;
  varying vec3 sightM;

  const float STREAK = 0.014; // Of the picture's height.

  void main() {
    vec3 heading = normalize(sightM);
    float steepness = abs(heading.y);
    // Sized by the angle of view and not in metres, so that there are ripples to see at any distance.
    float near = sqrt(steepness);
    vec2 wave = vec2(dot(heading.xz, vec2(viewMatrix[0][0], viewMatrix[2][0])) * 22.0 / (near + 0.2), near * 190.0);
    float ripple = noise(wave + vec2(0.3, 1.1) * rippleS) + noise(wave * 2.1 - vec2(0.7, 1.3) * rippleS) - 1.0;
    float low = pow(max(1.0 - steepness, 0.0), 4.0);
    if (lightPass != ${PASS.linear}) {
      if (!hasSky) discard;
      vec3 sky = mix(zenith, lowSky, 0.3 + 0.7 * low) + horizonGlow * low / (1.0 + 22.0 * steepness);
      gl_FragColor = vec4(sky * (0.62 + 0.2 * low + 0.14 * ripple), 1.0);
      return;
    }
    vec2 sizePx = vec2(textureSize(mirrored, 0));
    vec2 at = vec2(gl_FragCoord.x, sizePx.y - gl_FragCoord.y) / sizePx;
    at += ripple * (0.3 + near) * vec2(0.009 * sizePx.y / sizePx.x, 0.005);
    float taps = 8.0 * float(quality);
    float jitter = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    vec3 sum = vec3(0.0);
    for (float tap = 0.0; tap < taps; tap++) {
      float offset = 2.0 * (tap + jitter) / taps - 1.0;
      sum += min(textureLod(mirrored, at + vec2(0.0, offset * abs(offset) * STREAK), 0.0).rgb, 2.0);
    }
    gl_FragColor = vec4(sum / taps * (0.22 + 0.4 * low) * max(1.0 + 1.2 * ripple, 0.0), 0.0);
  }
`;

/** The site's water. Each area is level, at the median height of the ground under its corners. */
export class Water {
  readonly object = new Object3D();
  readonly #material: ShaderMaterial;

  constructor(sky: Sky) {
    this.#material = new ShaderMaterial({
      uniforms: { ...sky.uniforms, ...LIGHT_UNIFORMS },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      side: DoubleSide,
      // As the endless ground, it hides nothing.
      depthWrite: false,
      userData: { light: "water" satisfies LightRole },
    });
  }

  show(areas: WaterArea[], ground: Ground): void {
    for (const mesh of [...this.object.children]) free(mesh);
    for (const { pointsCm } of areas) {
      // Corners that are known only on Earth have no place until there is an anchor.
      if (pointsCm.length < 3) continue;
      const cornersM = pointsCm.map((corner) => inScene({ ...corner, z: 0 }));
      const centreM = new Box3().setFromPoints(cornersM).getCenter(new Vector3());
      const heightsM = cornersM.map(({ x, z }) => ground.groundAtM(x, z) ?? 0).sort((a, b) => a - b);
      const outline = cornersM.map(({ x, z }) => new Vector2(x, z));
      const geometry = new BufferGeometry()
        .setFromPoints(cornersM.map((cornerM) => cornerM.sub(centreM)))
        .setIndex(ShapeUtils.triangulateShape(outline, []).flat());
      const mesh = new Mesh(geometry, this.#material);
      mesh.position.copy(centreM).setY(heightsM[(heightsM.length - 1) >> 1] + ABOVE_GROUND_M);
      this.object.add(Object.assign(mesh, { renderOrder: -0.7 }));
    }
  }
}
