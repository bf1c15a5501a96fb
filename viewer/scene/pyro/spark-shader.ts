// Every spark is computed from its emitter, its number and the time. Nothing is carried from one frame to the next.

import { PATHS } from "#contract/limits/drone-paths.ts";
import { EMITTER_GLSL, FORM, ON_GROUND_M, TWINKLE } from "./emitter-row.ts";

/** Sparks are handed out to emitters in blocks of this many. */
export const BLOCK_SPARKS = 32;
/** A block's entry is its emitter's row times this, plus its number within that emitter. */
export const BLOCKS_PER_ROW = 1024;

/** Positions are in the stage's axes, in metres. */
const FLIGHT = /* glsl */ `
  uniform highp sampler2D paths;
  uniform float pathsFromS;
  uniform int pathSteps;

  const float GRAVITY = 9.81;
  const float TURN = 6.2831853;

  struct Muzzle { vec3 place; vec3 velocity; vec3 aim; };

  // Four numbers from 0 to 1. Whole-number arithmetic, unlike a sine, is the same on every GPU.
  vec4 random(float seed, int a, int b) {
    uvec4 v = uvec4(uint(seed), uint(a), uint(b), 7u) * 1664525u + 1013904223u;
    v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
    v ^= v >> 16u;
    v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
    return vec4(v >> 8u) / 16777216.0;
  }

  Muzzle muzzleAt(Emitter e, float atS) {
    vec3 aim = vec3(e.aimForward, e.aimRight, e.aimUp);
    float lowestM = e.floorM + (e.form == ${FORM.jet}.0 && e.up == ${ON_GROUND_M}.0 ? e.liftM : 0.0);
    if (e.pathRow < 0.0) return Muzzle(vec3(e.north, e.east, max(e.up, lowestM)), vec3(0.0), aim);
    float at = max((atS - pathsFromS) * ${PATHS.rateHz}.0, 0.0);
    int index = min(int(at), pathSteps - 2);
    vec4 from = texelFetch(paths, texelAt(int(e.pathRow) * pathSteps + index), 0);
    vec4 change = texelFetch(paths, texelAt(int(e.pathRow) * pathSteps + index + 1), 0) - from;
    change.w -= 360.0 * round(change.w / 360.0);
    vec4 pose = from + change * (at - float(index));
    float c = cos(radians(pose.w)), s = sin(radians(pose.w));
    aim.xy = vec2(aim.x * c - aim.y * s, aim.x * s + aim.y * c);
    return Muzzle(pose.xyz / 100.0, change.xyz / 100.0 * ${PATHS.rateHz}.0, aim);
  }

  // With drag in proportion to speed: how far each metre a second carries a body, and how far it falls meanwhile.
  float coast(float drag, float ageS) {
    return (1.0 - exp(-drag * ageS)) / drag;
  }

  float fall(float drag, float ageS) {
    return GRAVITY / drag * (ageS - coast(drag, ageS));
  }

  vec3 flown(vec3 velocity, float drag, float ageS) {
    return velocity * coast(drag, ageS) - vec3(0.0, 0.0, fall(drag, ageS));
  }

  float speedOf(Emitter e, vec3 aim) {
    return (e.reachM + max(aim.z, 0.0) * fall(e.drag, e.reachS)) / coast(e.drag, e.reachS);
  }

  vec3 leaning(vec3 axis, float cosine, float turns) {
    vec3 side = normalize(cross(axis, abs(axis.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    float sine = sqrt(max(0.0, 1.0 - cosine * cosine));
    return axis * cosine + sine * (side * cos(TURN * turns) + cross(axis, side) * sin(TURN * turns));
  }

  vec3 anyWay(vec2 dice) {
    return leaning(vec3(0.0, 0.0, 1.0), 2.0 * dice.x - 1.0, dice.y);
  }

  // A shell that is aimed downwards breaks half way to the ground at most.
  vec3 liftOf(Emitter e, Muzzle muzzle) {
    float roomM = 0.5 * max(muzzle.place.z - e.floorM, 0.0);
    return muzzle.aim * (muzzle.aim.z < -0.01 ? min(e.liftM, roomM / -muzzle.aim.z) : e.liftM);
  }
`;

const SPARKS = /* glsl */ `
  uniform float timeS;

  // A streak of light from its tail to its head. A glow is a wide, soft spot.
  struct Spark { vec3 head; vec3 tail; vec3 light; float radiusM; bool isGlow; };

  const Spark NONE = Spark(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, false);
  const float SHUTTER_S = 0.05;
  const vec3 EMBER = vec3(1.0, 0.16, 0.015);
  // Any first few of a sequence with these steps are evenly spread, so an effect can lose sparks and keep its shape.
  const float GOLDEN = 0.618034;
  const vec2 PLASTIC = vec2(0.7548777, 0.5698403);

  vec3 linearOf(float color) {
    return pow(vec3((ivec3(int(color)) >> ivec3(16, 8, 0)) & 255) / 255.0, vec3(2.2));
  }

  vec3 colorOf(Emitter e, int index, float burnt) {
    vec3 first = linearOf(vec4(e.color0, e.color1, e.color2, e.color3)[index % int(e.colorCount)]);
    return e.toColor < 0.0 ? first : mix(first, linearOf(e.toColor), smoothstep(0.45, 0.55, burnt));
  }

  // Metal and charcoal start white hot, and end as embers. Silver reddens the least.
  vec3 cooled(vec3 color, float aged) {
    float level = max(color.r, max(color.g, color.b));
    vec3 hot = mix(color, vec3(level), 0.3 * (1.0 - smoothstep(0.0, 0.2, aged)));
    return mix(hot, EMBER * level, smoothstep(0.25, 1.1, aged) * (0.9 - 0.7 * color.b) * color.r);
  }

  // Mostly dim, with brief flashes.
  float glitter(float ageS, float dice) {
    return 0.2 + 6.0 * pow(0.5 + 0.5 * sin(TURN * (ageS * (4.0 + 5.0 * dice) + 17.0 * dice)), 10.0);
  }

  Spark glowOf(Emitter e) {
    float ageS = timeS - e.startS;
    bool isJet = e.form == ${FORM.jet}.0;
    Muzzle muzzle = muzzleAt(e, isJet ? timeS : e.launchS);
    vec3 place = muzzle.place + (e.form >= ${FORM.sphere}.0 ? liftOf(e, muzzle) : muzzle.aim * 0.1 * e.glowM);
    float flicker = 0.8 + 0.2 * random(e.seed, -1, int(ageS * 24.0)).x;
    float level = isJet ? flicker * smoothstep(0.0, 0.1, ageS) * smoothstep(0.0, 0.2, e.burnS - ageS) : 2.5 * exp(-11.0 * ageS);
    vec3 color = colorOf(e, 0, ageS / e.burnS);
    // After the flash, the stars light their own smoke.
    if (e.form >= ${FORM.sphere}.0) level += 0.22 * (1.0 - smoothstep(0.3, 1.0, ageS / e.burnS));
    return Spark(place, place, color * level, e.glowM, true);
  }

  Spark jetSpark(Emitter e, int index) {
    float sinceS = timeS - e.startS - fract(float(index) * GOLDEN) * e.sparkS;
    float cycle = floor(sinceS / e.sparkS);
    float ageS = sinceS - cycle * e.sparkS;
    float burntS = timeS - e.startS - ageS;
    vec4 dice = random(e.seed, index, int(cycle));
    float aged = ageS / (e.sparkS * mix(0.45, 1.0, dice.w));
    if (cycle < 0.0 || burntS > e.burnS || aged > 1.0) return NONE;

    Muzzle muzzle = muzzleAt(e, timeS - ageS);
    float pressure = mix(0.4, 1.0, smoothstep(0.0, 0.3, min(burntS, e.burnS - burntS)));
    vec3 way = leaning(muzzle.aim, cos(e.spread * sqrt(-0.5 * log(1.0 - 0.99 * dice.x))), dice.y);
    vec3 velocity = muzzle.velocity + way * speedOf(e, muzzle.aim) * pressure * (1.0 - e.scatter * dice.z * dice.z);
    vec4 more = random(e.seed, -2 - index, int(cycle));
    float drag = e.drag * mix(0.85, 1.25, more.x);
    vec3 light = cooled(colorOf(e, index, burntS / e.burnS), aged) * (1.0 - aged * aged) * mix(0.25, 2.0, more.y * more.y * more.y);
    if (e.twinkle > 0.0) light *= mix(1.0, glitter(ageS, more.z), smoothstep(0.15, 0.4, aged));
    vec3 tail = flown(velocity, drag, max(ageS - SHUTTER_S, 0.0));
    return Spark(muzzle.place + flown(velocity, drag, ageS), muzzle.place + tail, light, e.sizeM, false);
  }

  struct Star { vec3 origin; vec3 velocity; float lastsS; };

  Star starOf(Emitter e, int index, vec4 dice) {
    Muzzle muzzle = muzzleAt(e, e.launchS);
    if (e.form == ${FORM.comet}.0) return Star(muzzle.place, muzzle.velocity + muzzle.aim * speedOf(e, muzzle.aim), e.burnS);
    if (e.form == ${FORM.lift}.0) {
      vec3 climb = liftOf(e, muzzle) + vec3(0.0, 0.0, fall(e.drag, e.burnS));
      return Star(muzzle.place, climb / coast(e.drag, e.burnS), e.burnS);
    }
    vec4 whole = random(e.seed, -1, -1);
    vec2 even = fract(whole.xy + float(index) * PLASTIC + 0.02 * dice.xy);
    float lastsS = e.burnS * mix(0.78, 1.0, dice.w);
    float share = 1.0 - e.scatter * dice.z;
    if (e.form == ${FORM.cone}.0) {
      vec3 way = leaning(muzzle.aim, cos(e.spread * sqrt(even.x)), even.y);
      return Star(muzzle.place, muzzle.velocity + way * speedOf(e, muzzle.aim) * share, lastsS);
    }
    vec3 axis = anyWay(whole.zw);
    vec3 way = e.form == ${FORM.ring}.0
      ? leaning(axis, 0.0, float(index) * GOLDEN)
      : leaning(axis, 2.0 * even.x - 1.0, even.y);
    // A shell still rises a little as it breaks.
    vec3 velocity = way * share * e.reachM / coast(e.drag, e.reachS) + vec3(0.0, 0.0, 4.0);
    return Star(muzzle.place + liftOf(e, muzzle), velocity, lastsS);
  }

  vec3 placeOf(Emitter e, Star star, float ageS) {
    float atS = max(ageS, 0.0);
    // Real drag grows faster than speed, so a shell's stars fly far and yet sink slowly.
    float sinks = e.form >= ${FORM.sphere}.0 ? 0.5 : 1.0;
    return star.origin + star.velocity * coast(e.drag, atS) - vec3(0.0, 0.0, sinks * fall(e.drag, atS));
  }

  Spark starHead(Emitter e, Star star, int index, vec4 dice) {
    float ageS = timeS - e.startS;
    float burnt = ageS / star.lastsS;
    if (burnt > 1.0) return NONE;
    float level = 4.0 * smoothstep(0.0, 0.25, 1.0 - burnt) * mix(0.7, 1.0, random(e.seed, index, int(ageS * 20.0) + 1).x);
    if (e.form == ${FORM.lift}.0 || e.form == ${FORM.comet}.0) level *= 0.4;
    // Stars start close together, and would add up to a blank disc.
    if (e.form >= ${FORM.sphere}.0) level *= mix(0.15, 1.0, smoothstep(0.0, 0.1, burnt));
    if (e.twinkle == ${TWINKLE.strobe}.0 && burnt > 0.15) level *= 2.5 * step(0.72, fract(ageS * (4.0 + 3.0 * dice.x) + dice.y));
    if (e.twinkle == ${TWINKLE.glitter}.0 && e.trail == 0.0) level *= glitter(ageS, dice.x);
    vec3 light = colorOf(e, index, burnt) * level;
    vec3 head = placeOf(e, star, ageS);
    if (e.twinkle != ${TWINKLE.crackle}.0 || burnt < 0.65) return Spark(head, placeOf(e, star, ageS - 3.0 * SHUTTER_S), light, e.sizeM, false);
    vec4 pop = random(e.seed, -2 - index, int(ageS * 18.0));
    head += anyWay(pop.xy) * 10.0 * e.sizeM;
    return Spark(head, head, vec3(9.0, 7.0, 4.0) * step(0.5, pop.z), 1.4 * e.sizeM, false);
  }

  // Each covers a stretch of its star's path, and shrinks to a point as it drifts off.
  Spark trailSpark(Emitter e, Star star, int index, int slot, float phase) {
    float gapS = e.sparkS / e.trail;
    float sinceS = timeS - e.startS - (float(slot) + phase - 1.0) * gapS;
    float cycle = floor(sinceS / e.sparkS);
    float ageS = sinceS - cycle * e.sparkS;
    float bornS = timeS - e.startS - ageS;
    if (cycle < 0.0 || bornS > star.lastsS) return NONE;
    vec4 dice = random(e.seed, index * 256 + slot, -2 - int(cycle));
    float aged = ageS / (e.sparkS * mix(0.6, 1.0, dice.w));
    if (aged > 1.0) return NONE;
    float width = e.form == ${FORM.comet}.0 ? 14.0 : 3.0;
    vec3 drift = anyWay(dice.xy) * dice.z * width * e.sizeM * coast(1.5, ageS) - vec3(0.0, 0.0, 0.35 * fall(3.0, ageS));
    bool glitters = e.twinkle == ${TWINKLE.glitter}.0 || e.twinkle == ${TWINKLE.crackle}.0;
    float stretchS = min(gapS, ageS) * (1.0 - smoothstep(0.1, glitters || e.form == ${FORM.comet}.0 ? 0.55 : 2.0, aged));
    vec3 color = e.trailColor < 0.0 ? colorOf(e, index, bornS / star.lastsS) : linearOf(e.trailColor);
    float level = (1.0 - aged * aged) * mix(0.6, 1.2, dice.z) * smoothstep(-0.1, 0.2, 1.0 - bornS / star.lastsS);
    if (e.form >= ${FORM.sphere}.0) level *= mix(0.15, 1.0, smoothstep(0.0, 0.25, bornS));
    if (e.form == ${FORM.lift}.0) level *= 0.5;
    if (glitters) level *= mix(1.0, 1.6 * glitter(ageS, dice.x), smoothstep(0.1, 0.3, aged));
    vec3 head = placeOf(e, star, bornS + stretchS) + drift;
    return Spark(head, placeOf(e, star, bornS) + drift, cooled(color, aged) * level, 0.55 * e.sizeM, false);
  }

  Spark sparkOf(Emitter e, int index) {
    if (index == 0) return glowOf(e);
    if (index > int(e.sparks)) return NONE;
    if (e.form == ${FORM.jet}.0) return jetSpark(e, index);
    int number = (index - 1) / (int(e.trail) + 1);
    int slot = (index - 1) % (int(e.trail) + 1);
    vec4 dice = random(e.seed, number, 0);
    Star star = starOf(e, number, dice);
    if (slot == 0) return starHead(e, star, number, dice);
    return trailSpark(e, star, number, slot - 1, dice.x);
  }
`;

/** One triangle around each spark. It has no attributes. */
export const SPARK_VERTEX = /* glsl */ `
  ${EMITTER_GLSL}
  ${FLIGHT}
  ${SPARKS}
  uniform highp sampler2D blocks;
  uniform vec2 viewportPx;
  uniform float fogPerM;
  uniform bool isSchematic;
  varying vec3 light;
  varying vec4 shape; // Along the streak from its head and across it, and its length, all in radii; 1 for a glow.

  const float NEAREST_M = 0.3;
  const float THINNEST_PX = 1.25;
  const vec3 SCHEMATIC = vec3(0.03, 0.2, 0.45);

  void main() {
    int index = gl_VertexID / 3;
    int block = int(texelFetch(blocks, texelAt(index / ${BLOCK_SPARKS}), 0).r);
    Emitter e = emitterAt(block / ${BLOCKS_PER_ROW});
    Spark spark = sparkOf(e, block % ${BLOCKS_PER_ROW} * ${BLOCK_SPARKS} + index % ${BLOCK_SPARKS});
    vec4 head = projectionMatrix * modelViewMatrix * vec4(spark.head, 1.0);
    vec4 tail = projectionMatrix * modelViewMatrix * vec4(spark.tail, 1.0);
    float level = max(spark.light.r, max(spark.light.g, spark.light.b));
    light = vec3(0.0);
    shape = vec4(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (level < 0.004 || min(head.w, tail.w) < NEAREST_M || (spark.head.z < e.floorM && !spark.isGlow)) return;

    float truePx = 2.0 * spark.radiusM * abs(projectionMatrix[1][1]) * 0.5 * viewportPx.y / head.w;
    float radiusPx = clamp(truePx, THINNEST_PX, viewportPx.y * (spark.isGlow ? 0.4 : 0.006));
    vec2 streakPx = (tail.xy / tail.w - head.xy / head.w) * 0.5 * viewportPx;
    float span = length(streakPx) / radiusPx;
    vec2 along = span > 0.001 ? normalize(streakPx) : vec2(1.0, 0.0);
    int corner = gl_VertexID % 3;
    vec2 at = corner == 0 ? vec2(2.0 * span + 2.0, 0.0) : vec2(-1.0, corner == 1 ? 1.8 : -1.8);
    gl_Position = head;
    gl_Position.xy += (along * at.x + vec2(-along.y, along.x) * at.y) * radiusPx * 2.0 / viewportPx * head.w;
    shape = vec4(at, span, float(spark.isGlow));

    // A spark that is drawn wider than it is gets dimmer, though by less than its area, as it does to the eye.
    float share = pow(min(truePx / radiusPx, 1.0), 1.2) / sqrt(1.0 + 0.12 * span);
    share *= mix(0.35, 1.0, exp(-fogPerM * fogPerM * head.w * head.w));
    light = (isSchematic ? SCHEMATIC * min(level, 1.0) : spark.light) * share;
  }
`;

export const SPARK_FRAGMENT = /* glsl */ `
  varying vec3 light;
  varying vec4 shape;

  void main() {
    float level = max(light.r, max(light.g, light.b));
    float away = length(vec2(shape.x - clamp(shape.x, 0.0, shape.z), shape.y));
    float edge = max(0.0, 1.0 - away * away);
    float glow = edge * edge * edge * (2.5 * exp(-260.0 * away * away) * smoothstep(0.25, 0.7, level) + 0.12 * (0.3 + venueHaze) / (1.0 + 40.0 * away * away));
    // A bright star fades towards its tail. A trail is even, or its sparks would show as beads.
    float fading = 1.0 - 0.85 * clamp(shape.x / max(shape.z, 2.0), 0.0, 1.0) * step(1.0, level);
    // What is brighter than full has a white core.
    vec3 core = vec3(0.25 * max(level - 1.0, 0.0) * pow(edge * fading, 8.0));
    emitLight(shape.w > 0.5 ? light * glow : light * fading * 1.5 * edge * edge / (1.0 + 5.0 * away * away) + core);
  }
`;
