// The maps reach the ground's shader as sheets: squares of Web Mercator around what the camera looks at, each coarser
// and wider than the last. So they follow any terrain, and need no meshes of their own.
import { type Texture, Vector4 } from "three";

/** How many zoom levels each sheet is coarser than the first. */
export const SHEET_STEPS = [0, 1, 3, 6];
export const NOWHERE = new Vector4(1e9, 0, 1, 1);

export function mapUniforms() {
  return {
    sheets: { value: SHEET_STEPS.map((): Texture | null => null) },
    /** Each sheet's centre in the scene (x, z), and its sides per metre along each. */
    sheetPlaces: { value: SHEET_STEPS.map(() => NOWHERE.clone()) },
    /** Mercator stretches towards the pole: the sides per square metre of z. */
    sheetBends: { value: SHEET_STEPS.map(() => 0) },
  };
}
export type MapUniforms = ReturnType<typeof mapUniforms>;

/** `mapPaint` gives linear colour and straight alpha, from the finest sheet that reaches a place. */
export const MAP_PAINT = /* glsl */ `
  uniform sampler2D sheets[${SHEET_STEPS.length}];
  uniform vec4 sheetPlaces[${SHEET_STEPS.length}];
  uniform float sheetBends[${SHEET_STEPS.length}];

  void addSheet(sampler2D sheet, vec4 place, float bend, vec2 groundM, vec4 perPxM, inout vec4 sum, inout float left) {
    vec2 awayM = groundM - place.xy;
    vec2 away = awayM * place.zw + vec2(0.0, bend * awayM.y * awayM.y);
    float share = left * (1.0 - smoothstep(0.45, 0.49, max(abs(away.x), abs(away.y))));
    if (share > 0.0) sum += share * textureGrad(sheet, away + 0.5, perPxM.xy * place.zw, perPxM.zw * place.zw);
    left -= share;
  }

  vec4 mapPaint(vec2 groundM) {
    vec4 perPxM = vec4(dFdx(groundM), dFdy(groundM));
    vec4 sum = vec4(0.0);
    float left = 1.0;
    ${SHEET_STEPS.map((_, at) => `addSheet(sheets[${at}], sheetPlaces[${at}], sheetBends[${at}], groundM, perPxM, sum, left);`).join("\n")}
    return sRGBTransferEOTF(vec4(sum.rgb / max(sum.a, 1e-4), sum.a));
  }
`;
