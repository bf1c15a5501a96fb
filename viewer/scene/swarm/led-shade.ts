import { CustomBlending, OneFactor, Points, ShaderMaterial, ZeroFactor } from "three";
import { MARK } from "#session/swarm/shown-swarm.ts";
import { SIGN } from "../coloring/bands.ts";
import { LIGHT_UNIFORMS } from "../light/light-material.ts";
import type { SceneLayer } from "../viewport/viewport.ts";
import type { LedPoints } from "./led-points.ts";
import { LED_VERTEX } from "./led-shader.ts";

/** It lies under every body and stroke of `LED_FRAGMENT`, and a little beyond. */
const FRAGMENT = /* glsl */ `
  uniform float strength;
  uniform bool showMarks, isCoded;
  uniform int quality;
  varying vec3 light;
  varying vec4 radiiPx;
  varying vec4 look;
  varying float troubleSign;

  float under(float offsetPx) {
    return clamp(2.0 - abs(offsetPx), 0.0, 1.0);
  }

  void main() {
    vec2 offsetPx = abs(gl_PointCoord * 2.0 - 1.0) * radiiPx.w;
    float distancePx = length(offsetPx);
    float squarePx = max(offsetPx.x, offsetPx.y);
    float shade = 1.0 - smoothstep(radiiPx.x, min(1.7 * radiiPx.x + 1.5, radiiPx.w), distancePx);
    // Above the lowest quality, an LED's body hides what lies behind it by itself.
    if (quality > 0 && !isCoded) shade *= 0.3;
    // In a clean picture, a light that dims must not leave a dark dot.
    if (!showMarks) shade *= smoothstep(0.0, 0.25, max(light.r, max(light.g, light.b)));
    if (troubleSign != ${SIGN.none}.0) {
      float edgePx = troubleSign == ${SIGN.diamond}.0 ? 0.7 * (offsetPx.x + offsetPx.y) : squarePx;
      shade = max(shade, under(edgePx - radiiPx.z));
    }
    if (look.z == ${MARK.stale}.0) shade = max(shade, under(distancePx - radiiPx.z));
    if (look.z == ${MARK.lost}.0) shade = max(shade, under(0.7 * (offsetPx.x - offsetPx.y)) * step(squarePx, radiiPx.z + 1.0));
    float framePx = radiiPx.z + 7.0;
    shade = max(shade, look.w * under(squarePx - framePx) * step(0.45 * framePx, min(offsetPx.x, offsetPx.y)));
    gl_FragColor = vec4(0.0, 0.0, 0.0, strength * shade);
  }
`;

/**
 * Darkens the background behind each drone. An LED only brightens a pixel, so against a blue sky red would be pink and
 * blue would be lost. At a strength of 0 it is not drawn.
 */
export function ledShade({ object: leds, uniforms }: LedPoints, strengthNow: () => number): SceneLayer {
  const strength = { value: 0 };
  const shade = new Points(
    leds.geometry,
    new ShaderMaterial({
      uniforms: { ...uniforms, strength, quality: LIGHT_UNIFORMS.quality },
      vertexShader: LED_VERTEX,
      fragmentShader: FRAGMENT,
      // It leaves alpha as it is: where the canvas is transparent, there is nothing to darken.
      blending: CustomBlending,
      blendSrcAlpha: ZeroFactor,
      blendDstAlpha: OneFactor,
      transparent: true,
      depthWrite: false,
    }),
  );
  leds.add(Object.assign(shade, { frustumCulled: false, onBeforeRender: leds.onBeforeRender }));
  const update = (): boolean => {
    strength.value = strengthNow();
    shade.visible = strength.value > 0 && leds.material.visible;
    shade.renderOrder = leds.renderOrder - 0.5;
    return false;
  };
  return { update };
}
