import { MOST_PINS } from "#contract/limits/pins.ts";
import { MARK } from "#session/swarm/shown-swarm.ts";
import { SIGN } from "../coloring/bands.ts";
import { PASS } from "../light/light-material.ts";

/** Every pin, and a filmed drone. */
export const MOST_AIRCRAFT = MOST_PINS + 1;

/**
 * The shared start of every swarm shader: interpolates a drone's position. `ShownSwarm.positionAt` has the same
 * formula.
 */
export const TWEENING = /* glsl */ `
  attribute vec3 tweenFrom;
  attribute vec2 tweenTimingS;
  uniform float timeS;

  vec4 tweeningViewM() {
    float progress = tweenTimingS.y > 0.0 ? clamp((timeS - tweenTimingS.x) / tweenTimingS.y, 0.0, 1.0) : 1.0;
    return modelViewMatrix * vec4(position + (tweenFrom - position) * (1.0 - progress), 1.0);
  }
`;

/** For a vertex shader. LED levels are linear, and our own shaders output sRGB. */
export const SRGB_FROM_LEVELS = /* glsl */ `
  #include <colorspace_pars_fragment>

  vec3 srgbFromLevels(vec3 levels) {
    return sRGBTransferOETF(vec4(levels, 1.0)).rgb;
  }
`;

/** Sizes are in CSS pixels. Sprites are kept as small as possible, since the swarm is limited by fill rate. */
export const LED_SIZING = /* glsl */ `
  ${TWEENING}
  ${SRGB_FROM_LEVELS}
  attribute vec4 led;
  attribute float mark;
  uniform float radiusM;
  uniform float focalLengthPx;
  uniform float pixelRatio;
  uniform float roominess;
  uniform float smallestBodyPx;
  uniform float fogPerM;
  uniform bool isCoded; // The led attribute holds a band's colour, which is sRGB already, and its sign.
  uniform highp int lightPass;
  uniform bool showMarks;
  uniform bool showUnlit;
  uniform int selectedSlot;
  uniform int aircraftSlots[${MOST_AIRCRAFT}];
  uniform int aircraftCount;
  varying vec3 light;
  varying vec4 radiiPx; // Of the body, the halo, the mark and the sprite.
  varying vec4 look; // How white the core is, how much of the airframe shows, the mark, and 1 if selected.
  varying float troubleSign;

  const float LARGEST_BODY_PX = 26.0;
  const float LARGEST_HALO_PX = 120.0; // Some GPUs draw no sprite wider than 511 device pixels.
  const float DIMMEST_IN_FOG = 0.6;
  const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

  const float AIRCRAFT_LAMP_SHARE = 0.14;

  bool isAircraft(int slot) {
    for (int index = 0; index < aircraftCount; index++) if (aircraftSlots[index] == slot) return true;
    return false;
  }

  // Sets the varyings, and returns where the sprite's centre goes. The light is lampShare as wide as the drone.
  vec4 sizeLed(vec4 viewM, int slot, float lampShare) {
    bool isLost = mark == ${MARK.lost}.0;
    vec3 levels = isLost || isCoded ? vec3(0.0) : led.rgb * led.a;
    light = isCoded && !isLost ? led.rgb : srgbFromLevels(levels);
    troubleSign = isCoded && !isLost ? floor(led.a * 255.0 + 0.5) : ${SIGN.none}.0;
    float drive = max(levels.r, max(levels.g, levels.b));
    float level = max(light.r, max(light.g, light.b));
    bool isSelected = showMarks && slot == selectedSlot;
    bool isMarked = showMarks && mark != ${MARK.none}.0;
    bool hasBody = showMarks && showUnlit;

    float truePx = radiusM * focalLengthPx / max(-viewM.z, 0.01);
    // A large fleet seen from afar is crowded on the screen, and full halos would blur it together.
    float room = max(roominess, smoothstep(0.6, 2.5, truePx));
    // Close by, a full light would hide the aircraft that is drawn around it.
    float share = showMarks && truePx > smallestBodyPx && isAircraft(slot) ? AIRCRAFT_LAMP_SHARE : lampShare;
    float bodyPx = clamp(truePx * share, mix(1.1, smallestBodyPx, room), LARGEST_BODY_PX);
    // Fog spreads a light and dulls it, but hides no drone, and leaves the colours of a scheme as its legend has them.
    float mist = isCoded ? 0.0 : 1.0 - exp(-fogPerM * fogPerM * viewM.z * viewM.z);
    light *= mix(1.0, DIMMEST_IN_FOG, mist);
    float haloPx = min(bodyPx * mix(2.2, isCoded ? 3.0 : 7.0, room) * (1.0 + 0.5 * mist), LARGEST_HALO_PX);
    float markPx = max(bodyPx, min(truePx, LARGEST_BODY_PX / lampShare)) * 1.3 + 3.5;
    float spritePx = max(level > 0.0 ? haloPx : bodyPx + 1.0, isSelected ? markPx + 9.0 : isMarked ? markPx + 2.0 : 0.0);
    if (troubleSign != ${SIGN.none}.0) spritePx = max(spritePx, markPx * 1.5 + 2.0);
    radiiPx = vec4(bodyPx, haloPx, markPx, spritePx);
    float airframe = hasBody ? 1.0 - smoothstep(0.0, 0.25, level) : 0.0;
    float whiteness = drive * drive * mix(0.45 * room, 0.8, smoothstep(1.0, 3.0, truePx));
    look = vec4(whiteness, airframe, isMarked ? mark : ${MARK.none}.0, float(isSelected));

    bool isDrawn = mark != ${MARK.hidden}.0 && (level > 0.0 || hasBody || isMarked || isSelected);
    if (lightPass == ${PASS.linear}) {
      light = levels * mix(1.0, pow(DIMMEST_IN_FOG, 2.2), mist);
      radiiPx.w = haloPx;
      isDrawn = isDrawn && drive > 0.0;
    }
    // The halo has been drawn as light.
    if (lightPass == ${PASS.overlay} && !isCoded) {
      radiiPx.y = 0.001;
      if (!isSelected && !isMarked) radiiPx.w = bodyPx + 1.0;
    }
    // A sprite has one depth. It is taken from a little nearer, or the ground and the airframe would cut the halo.
    float nearerM = max(3.0 * radiusM, -viewM.z * haloPx / focalLengthPx);
    vec4 nearerViewM = vec4(viewM.xyz * max(1.0 - nearerM / max(-viewM.z, 0.01), 0.5), 1.0);
    vec4 nearerClip = projectionMatrix * nearerViewM;
    vec4 clip = projectionMatrix * viewM;
    if (clip.z > -clip.w) clip.z = max(nearerClip.z / nearerClip.w, -0.999) * clip.w;
    return isDrawn ? clip : NOWHERE;
  }
`;

export const LED_VERTEX = /* glsl */ `
  ${LED_SIZING}

  void main() {
    gl_Position = sizeLed(tweeningViewM(), gl_VertexID, 1.0);
    gl_PointSize = 2.0 * radiiPx.w * pixelRatio;
  }
`;

export const LED_PAINTING = /* glsl */ `
  uniform highp int lightPass;
  varying vec3 light;
  varying vec4 radiiPx;
  varying vec4 look;
  varying float troubleSign;

  const vec3 AIRFRAME = vec3(0.21, 0.23, 0.28);
  const vec3 TROUBLE = vec3(1.0, 0.72, 0.25);
  const vec3 ACCENT = vec3(0.36, 0.82, 1.0);

  float stroke(float offsetPx) {
    return clamp(1.2 - abs(offsetPx), 0.0, 1.0);
  }

  // How much of the body, and of the halo, a pixel has.
  vec2 ledProfile(float distancePx) {
    float inBodies = distancePx / radiiPx.x;
    float reach = max(0.0, 1.0 - distancePx / radiiPx.y);
    float glow = min(1.0, reach * (1.1 / (1.0 + 0.7 * inBodies * inBodies) + 0.36 * reach));
    return vec2(clamp(radiiPx.x - distancePx + 0.5, 0.0, 1.0), glow);
  }

  // Linear light, and how much of what lies behind the body hides. The halo is weaker, since halos now add up.
  vec4 emitLed(vec2 offsetPx) {
    vec2 profile = ledProfile(length(offsetPx));
    profile *= profile;
    float level = max(light.r, max(light.g, light.b));
    return vec4(light * max(profile.x, 0.45 * profile.y), max(profile.x, 0.6 * profile.y * profile.y) * smoothstep(0.0, 0.05, level));
  }

  vec3 paintLed(vec2 offsetPx) {
    float distancePx = length(offsetPx);
    float inBodies = distancePx / radiiPx.x;
    vec2 profile = ledProfile(distancePx);
    float body = profile.x;
    float glow = profile.y;
    float core = look.x * (1.0 - smoothstep(0.2, 0.7, inBodies));
    vec3 color = max(mix(light * max(glow, body), vec3(1.0), core), AIRFRAME * body * look.y);

    // Across a mesh's triangle, even a constant varying is interpolated, and may have a rounding error.
    float outline = round(troubleSign);
    float mark = round(look.z);
    if (outline != ${SIGN.none}.0) {
      float edgePx = outline == ${SIGN.diamond}.0 ? 0.7 * (offsetPx.x + offsetPx.y) : max(offsetPx.x, offsetPx.y);
      color = max(color, light * stroke(edgePx - radiiPx.z));
    }
    if (mark + look.w > 0.0) {
      float squarePx = max(offsetPx.x, offsetPx.y);
      float ring = mark == ${MARK.stale}.0 ? stroke(distancePx - radiiPx.z) : 0.0;
      float saltire = mark == ${MARK.lost}.0 ? stroke(0.7 * (offsetPx.x - offsetPx.y)) * step(squarePx, radiiPx.z) : 0.0;
      float framePx = radiiPx.z + 7.0;
      float corners = look.w * stroke(squarePx - framePx) * step(0.45 * framePx, min(offsetPx.x, offsetPx.y));
      color = mix(mix(color, TROUBLE, max(ring, saltire)), ACCENT, corners);
    }
    return color;
  }
`;

export const LED_FRAGMENT = /* glsl */ `
  ${LED_PAINTING}

  void main() {
    vec2 offsetPx = abs(gl_PointCoord * 2.0 - 1.0) * radiiPx.w;
    if (lightPass == ${PASS.linear}) {
      gl_FragColor = emitLed(offsetPx);
      return;
    }
    vec3 color = paintLed(offsetPx);
    // The least alpha that carries the colour, so that on a transparent canvas a halo has no dark fringe.
    gl_FragColor = vec4(color, max(color.r, max(color.g, color.b)));
  }
`;
