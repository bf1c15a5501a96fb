// Everything here is in the rig's frame (metres, z up), and gives linear light, which `LightPass` adds up.

/** The attributes of `BeamInstances`, and what follows from them. */
export const BEAM_ATTRIBUTES = /* glsl */ `
  attribute vec3 originM, direction, tint;
  attribute float intensity, angleDeg;
  attribute vec3 optics; // The lens's radius in metres; its power; and its edge: 0 hard, 1 soft, -1 for no beam.
  uniform vec3 eyeM;
  uniform float pixelRad;
  uniform vec2 shadowTiles; // How many lie side by side, and the pixels across each.

  const vec4 NOT_DRAWN = vec4(0.0, 0.0, 2.0, 1.0);

  float metresPerPxAt(vec3 pointM) {
    return pixelRad * distance(pointM, eyeM);
  }

  // Radius gained per metre. A soft beam's angle is where it has half its brightness, so it reaches further out.
  float spreadOfBeam() {
    return tan(radians(0.5 * clamp(angleDeg * (1.0 + 0.7 * optics.z), 0.6, 130.0)));
  }

  // Where it has faded to nothing, in metres.
  float reachOf(float spread) {
    return 36.0 / sqrt(spread);
  }

  bool isLit() {
    return optics.z >= 0.0 && tint * intensity != vec3(0.0);
  }

  // Two directions across the beam.
  mat2x3 crossSection() {
    vec3 side = normalize(cross(direction, abs(direction.z) < 0.9 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
    return mat2x3(side, cross(direction, side));
  }

  vec2 shadowTile() {
    int across = max(int(shadowTiles.x), 1);
    return vec2(gl_InstanceID % across, gl_InstanceID / across);
  }
`;

/** What the camera sees at a point of the picture, from `SurfacePass`. */
export const SIGHT = /* glsl */ `
  uniform highp sampler2D depths;
  uniform mat4 viewFromClip;
  uniform mat3 rigFromView;
  uniform float belowMirrorM;

  const float NOTHING_M = 1e9;

  // The camera of a reflection is under the water, and sees nothing until its ray comes out.
  float startOf(vec3 ray) {
    return belowMirrorM / max(ray.z, 1e-6);
  }

  // The view ray, and the distance along it to the first surface.
  vec4 sightAt(vec2 uv) {
    float depth = textureLod(depths, uv, 0.0).r;
    vec4 seen = viewFromClip * vec4(vec3(uv, depth) * 2.0 - 1.0, 1.0);
    vec3 ray = rigFromView * normalize(seen.xyz);
    float awayM = length(seen.xyz) / seen.w;
    return vec4(ray, depth < 1.0 && awayM > 1.01 * startOf(ray) ? awayM : NOTHING_M);
  }
`;

/** Stretches a unit cylinder over the beam. Only its far side is drawn, which is there with the camera inside too. */
export const BEAM_VERTEX = /* glsl */ `
  ${BEAM_ATTRIBUTES}
  varying vec3 lensM, axis, side, light;
  varying vec2 tile;
  varying vec4 cone;

  void main() {
    float spread = spreadOfBeam();
    float reachM = reachOf(spread);
    // A beam thinner than a pixel would flicker. It is widened, which dims it by as much.
    float lensRadiusM = max(optics.x, 1.3 * metresPerPxAt(originM));
    lensM = originM;
    axis = direction;
    light = tint * intensity * optics.y;
    cone = vec4(lensRadiusM, spread, reachM, optics.z);
    tile = shadowTile();
    mat2x3 across = crossSection();
    side = across[0];

    float alongM = position.z * reachM;
    vec3 pointM = originM + direction * alongM + across * position.xy * (lensRadiusM + spread * alongM);
    gl_Position = isLit() ? projectionMatrix * modelViewMatrix * vec4(pointM, 1.0) : NOT_DRAWN;
  }
`;

/** The light that haze scatters along the view ray, and the pool on the surface where that ray ends. */
export const BEAM_FRAGMENT = /* glsl */ `
  ${SIGHT}
  uniform sampler2D normals;
  uniform mediump sampler3D noise;
  uniform vec3 eyeM;
  uniform vec2 sizePx, shadowTiles;
  uniform bool isCoarse;
  uniform float groundZM, venueHaze, exposure, pixelRad;
  varying vec3 lensM, axis, side, light;
  varying vec2 tile;
  varying vec4 cone; // The radius at the lens, the spread, the reach and the edge.

  const float SCATTERED_PER_M = 0.08;
  const float REFLECTED = 0.55;

  float pixelM;

  // Where a line is inside the beam, as distances from its point. It misses if they are not in order.
  vec2 spanInBeam(vec3 pointM, vec3 ray) {
    float alongM = dot(pointM, axis), slope = dot(ray, axis);
    vec3 offM = pointM - axis * alongM, drift = ray - axis * slope;
    float radiusM = cone.x + cone.y * alongM, growth = cone.y * slope;
    float a = dot(drift, drift) - growth * growth;
    float b = dot(offM, drift) - growth * radiusM;
    float square = b * b - a * (dot(offM, offM) - radiusM * radiusM);
    if (square < 0.0 && a > 0.0) return vec2(1.0, 0.0);
    vec2 span = (vec2(-1.0, 1.0) * sqrt(max(square, 0.0)) - b) / (abs(a) < 1e-9 ? 1e-9 : a);
    // A line that is steeper than the cone's side crosses it once, and stays inside.
    if (span.x > span.y) span = slope > 0.0 ? vec2(span.x, NOTHING_M) : vec2(-NOTHING_M, span.y);
    vec2 ends = (vec2(0.0, cone.z) - alongM) / (abs(slope) < 1e-6 ? 1e-6 : slope);
    return vec2(max(span.x, min(ends.x, ends.y)), min(span.y, max(ends.x, ends.y)));
  }

  #ifdef HAS_SHADOWS
    uniform highp sampler2DShadow shadows;

    float unshadowed(vec3 off, float alongM) {
      float limit = 0.5 - 0.5 / shadowTiles.y;
      vec2 onTile = 0.5 + clamp(0.5 * vec2(dot(off, side), dot(off, cross(axis, side))), -limit, limit);
      return textureLod(shadows, vec3((tile + onTile) / shadowTiles.x, (alongM - 0.02) / cone.z), 0.0);
    }
  #else
    #define unshadowed(off, alongM) 1.0
  #endif

  // The share of the beam's light that falls on a square metre, at a point that is measured from the lens.
  // A surface that slants needs more leeway in the shadow map, or it would shadow itself.
  float fluxAt(vec3 pointM, float slant) {
    float alongM = dot(pointM, axis);
    float radiusM = cone.x + cone.y * max(alongM, 0.0);
    vec3 off = (pointM - axis * alongM) / radiusM;
    float inside = max(1.0 - dot(off, off), 0.0);
    // Even a hard edge is two pixels wide, or it would be jagged.
    float rim = smoothstep(0.0, min(0.14 + 4.0 * pixelM / radiusM, 1.0), inside);
    float profile = mix(rim * (0.45 + 1.7 * inside * inside), 4.0 * inside * inside * inside, cone.w);
    float left = max(1.0 - alongM / cone.z, 0.0);
    return profile * left * left * unshadowed(off, alongM - slant * radiusM / shadowTiles.y) / (radiusM * radiusM);
  }

  // Haze hangs in banks, and nearby shows its wisps. They stand still, so that a still rig needs no new frame.
  float hazeAt(vec3 pointM) {
    vec3 turned = mat3(0.64, 0.48, -0.6, -0.6, 0.8, 0.0, 0.48, 0.36, 0.8) * (pointM * vec3(1.0, 1.0, 1.8));
    float bank = textureLod(noise, turned / 260.0, 0.0).r - 0.5;
    float wisp = textureLod(noise, turned.yzx / 34.0 + 0.12 * bank, 0.0).r - 0.5;
    return (1.0 + 0.9 * bank) * (1.0 + 1.7 * wisp / (1.0 + 12.0 * pixelM));
  }

  // Droplets scatter mostly forwards (Henyey-Greenstein, g = 0.6). It is 1 from the side.
  float phaseAt(float cosine) {
    float base = inversesqrt(1.36 - 1.2 * cosine);
    return 0.7 + 0.48 * base * base * base;
  }

  // Samples are at equal angles as seen from the lens, so they crowd where the light is strongest.
  float scattered(vec3 pointM, vec3 ray, vec2 span) {
    float apexM = cone.x / cone.y;
    float passM = sqrt(dot(pointM, pointM) + apexM * apexM);
    vec2 angles = atan(span / passM);
    int samples = isCoarse ? 3 : 6;
    float stride = (angles.y - angles.x) / float(samples), sum = 0.0;
    for (int at = 0; at < samples; at++) {
      float slope = tan(angles.x + (float(at) + 0.5) * stride);
      vec3 sampleM = pointM + ray * passM * slope;
      float phase = phaseAt(-dot(ray, normalize(sampleM + axis * apexM)));
      sum += fluxAt(sampleM, 2.0) * hazeAt(lensM + sampleM) * phase * (1.0 + slope * slope);
    }
    return sum * stride * passM;
  }

  void main() {
    vec2 uv = gl_FragCoord.xy / sizePx;
    vec4 sight = sightAt(uv);
    vec3 ray = sight.xyz;
    // The endless ground has no depth of its own.
    bool isGround = sight.w == NOTHING_M && ray.z < 0.0 && eyeM.z > groundZM;
    // Distances count from where the ray passes the lens, which keeps them precise for a distant camera.
    float toLensM = dot(lensM - eyeM, ray);
    vec3 pointM = eyeM - lensM + ray * toLensM;
    float surfaceM = (isGround ? (groundZM - eyeM.z) / ray.z : sight.w) - toLensM;
    vec2 span = spanInBeam(pointM, ray);
    vec2 seen = vec2(max(span.x, startOf(ray) - toLensM), min(span.y, surfaceM));
    if (seen.x >= seen.y) discard;
    pixelM = pixelRad * (toLensM + seen.x);

    // An eye adapts to the dimmer light of a distant stage.
    float adaptation = sqrt(1.0 + (toLensM + seen.x) / 25.0);
    float brightness = SCATTERED_PER_M * venueHaze * adaptation * scattered(pointM, ray, seen);
    if (surfaceM < span.y) {
      vec3 litM = pointM + ray * surfaceM;
      vec3 normal = isGround ? vec3(0.0, 0.0, 1.0) : rigFromView * (textureLod(normals, uv, 0.0).xyz * 2.0 - 1.0);
      float cosine = max(-dot(normal, normalize(litM)), 0.0);
      brightness += REFLECTED * fluxAt(litM, 4.0 / max(cosine, 0.02)) * cosine;
    }
    // Held well within a half float, however many beams add up.
    gl_FragColor = vec4(light * min(exposure * brightness, 12.0), 1.0);
  }
`;
