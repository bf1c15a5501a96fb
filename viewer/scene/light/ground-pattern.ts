/** Value noise, from 0 to 1. It has no sines, whose precision differs between GPUs. */
export const NOISE = /* glsl */ `
  float hash(vec2 cell) {
    vec3 mixed = fract(cell.xyx * 0.1031);
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z);
  }

  float noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 share = smoothstep(0.0, 1.0, at - cell);
    vec2 sides = mix(vec2(hash(cell), hash(cell + vec2(0.0, 1.0))), vec2(hash(cell + vec2(1.0, 0.0)), hash(cell + 1.0)), share.x);
    return mix(sides.x, sides.y, share.y);
  }
`;

/** How light a mown field is, around 1. Detail fades out before it is smaller than a pixel. */
export const GROUND_TONE = /* glsl */ `
  ${NOISE}

  float groundTone(vec2 groundM) {
    float pixelM = length(fwidth(groundM));
    float tone = 1.0;
    vec2 at = groundM;
    for (float sizeM = 60.0; sizeM > 0.3; sizeM /= 3.3) {
      at = mat2(0.8, 0.6, -0.6, 0.8) * at;
      tone += 0.26 * (noise(at / sizeM) - 0.5) * (1.0 - smoothstep(0.2, 0.7, pixelM / sizeM));
    }
    float stripe = clamp((abs(fract(groundM.x / 16.0) - 0.5) - 0.25) * 16.0 / (pixelM + 0.3), -1.0, 1.0);
    return tone + 0.06 * stripe * (1.0 - smoothstep(2.0, 6.0, pixelM));
  }
`;
