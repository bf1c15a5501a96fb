import { BEAM_ATTRIBUTES, SIGHT } from "./beam-shader.ts";

/** A square that faces the camera, large enough for the lens and its glare. */
export const LENS_VERTEX = /* glsl */ `
  ${BEAM_ATTRIBUTES}
  ${SIGHT}
  varying vec3 lensM, facing, light;
  varying vec4 lens;
  varying vec2 corner;

  void main() {
    float awayM = distance(eyeM, originM);
    vec3 toEye = (eyeM - originM) / awayM;
    bool hasBeam = optics.z >= 0.0;
    facing = hasBeam ? direction : toEye;
    float cosine = dot(facing, toEye);
    float edgeRad = atan(spreadOfBeam());
    float dazzle = hasBeam ? 1.0 - smoothstep(0.6 * edgeRad, edgeRad + 0.25, acos(clamp(cosine, -1.0, 1.0))) : 0.0;
    float radiusM = max(optics.x, metresPerPxAt(originM));

    vec4 centre = modelViewMatrix * vec4(originM, 1.0);
    vec4 clip = projectionMatrix * centre;
    // A profile may set its lens some way inside the housing.
    float insetM = optics.x + 0.05 + radiusM;
    float isSeen = step(awayM - insetM, sightAt(clip.xy / clip.w * 0.5 + 0.5).w);
    float glare = isSeen * smoothstep(0.0, 0.5, cosine) * (1.2 + 9.0 * dazzle);

    lensM = originM;
    light = tint * intensity * max(optics.x / radiusM, 0.3);
    lens = vec4(radiusM, insetM, glare, hasBeam ? 14.0 + 40.0 * dazzle : 2.5);
    corner = position.xy;
    centre.xy += corner * radiusM * (7.0 + 20.0 * dazzle);
    gl_Position = cosine > 0.0 && light != vec3(0.0) ? projectionMatrix * centre : NOT_DRAWN;
  }
`;

export const LENS_FRAGMENT = /* glsl */ `
  ${SIGHT}
  uniform vec3 eyeM;
  uniform vec2 sizePx;
  varying vec3 lensM, facing, light;
  varying vec4 lens; // Its radius and how deep it may lie, in metres, and the brightness of its glare and its glass.
  varying vec2 corner;

  void main() {
    vec4 sight = sightAt(gl_FragCoord.xy / sizePx);
    float toGlassM = dot(lensM - eyeM, facing) / min(dot(sight.xyz, facing), -1e-4);
    float fromCentre = length(eyeM - lensM + sight.xyz * toGlassM) / lens.x;
    float glass = (1.0 - smoothstep(0.6, 1.1, fromCentre)) * step(toGlassM - lens.y, sight.w);
    float square = dot(corner, corner);
    float left = max(1.0 - square, 0.0);
    gl_FragColor = vec4(light * (glass * lens.w + lens.z * left * left * left / (1.0 + 260.0 * square)), 1.0);
  }
`;
