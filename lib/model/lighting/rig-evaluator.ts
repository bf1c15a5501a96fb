import { BUILT_IN_PROFILES } from "./built-in-profiles.ts";
import { ModeDecoder, type Patch } from "./mode-decoder.ts";
import type { PartLight } from "./part-light.ts";
import type { Beam, Mode, PartModel } from "./profile.ts";
import { modeOf, type Rig } from "./rig.ts";
import { emptyRigState, type Levels, type RigState } from "./rig-state.ts";
import { IDENTITY, TRANSFORM_LENGTH } from "./transform.ts";

const RADIANS_PER_DEGREE = Math.PI / 180;
/** Which beam speaks for its fixture: a lit one, or else one that is unknown, or else a glow such as a lit display. */
const [UNKNOWN_BRIGHTNESS, GLOW_WEIGHT] = [1e-12, 1e-13];
/** Marks the place of a fixture whose shape is not known. */
const BOX: PartModel = { primitive: "box", sizeM: [0.3, 0.3, 0.3] };
const UNKNOWN_MODE: Mode = {
  name: "",
  footprints: [],
  parts: [{ name: "", parent: -1, transform: IDENTITY }],
  channels: [],
};

interface PlannedPart {
  parent: number;
  rest: Float64Array;
  /** Whether `rest` only moves it, and neither turns nor scales it. */
  isOffset: boolean;
  light: PartLight;
  pans: boolean;
  tilts: boolean;
  /** Whether it or an ancestor turns. */
  moves: boolean;
}

interface ModePlan {
  decoder: ModeDecoder;
  parts: PlannedPart[];
  /** The beams. A mode with none has its last part here, so that its channels are still reported. */
  outlets: Array<{ part: number; light: PartLight; beam: Beam | undefined }>;
}

interface PlannedFixture extends Patch {
  plan: ModePlan;
  transform: Float32Array;
  gel: Float64Array;
  firstPart: number;
  firstBeam: number;
  /** The outlet that speaks for it. */
  brightest: number;
}

/**
 * Turns levels into the state of a rig. The result depends on the arguments alone, and is written to the same arrays
 * at every call.
 *
 *     const { beams } = new RigEvaluator(rig).evaluate(new Map([[1, slots]]), showTimeS);
 */
export class RigEvaluator {
  readonly state: RigState;
  readonly #fixtures: PlannedFixture[];

  constructor(rig: Pick<Rig, "profiles" | "fixtures">) {
    const profiles = [...rig.profiles, ...BUILT_IN_PROFILES];
    const plans = new Map<Mode, ModePlan>();
    const beams: RigState["beams"]["list"] = [];
    const parts: RigState["parts"]["list"] = [];
    this.#fixtures = rig.fixtures.map((fixture, index) => {
      const mode = modeOf(profiles, fixture) ?? UNKNOWN_MODE;
      const plan = plans.get(mode) ?? planOf(mode);
      plans.set(mode, plan);
      const [firstPart, firstBeam] = [parts.length, beams.length];
      for (const [part, { model, beam }] of mode.parts.entries()) {
        parts.push({ fixture: index, model, moves: plan.parts[part].moves });
        if (beam) beams.push({ ...beam, fixture: index });
      }
      if (!mode.parts.some(({ model }) => model)) parts[firstPart].model = BOX;
      const { addresses, invertPan = false, invertTilt = false, color = [1, 1, 1] } = fixture;
      const [transform, gel] = [Float32Array.from(fixture.transform), Float64Array.from(color)];
      const last = { values: new Float64Array(plan.decoder.valueCount), isSteady: false, brightest: 0 };
      return { plan, addresses, invertPan, invertTilt, transform, gel, firstPart, firstBeam, ...last };
    });
    this.state = emptyRigState(rig.fixtures.length, beams, parts);
    for (const fixture of this.#fixtures) this.#pose(fixture, false, true);
    this.evaluate(new Map(), null);
  }

  /** With no time, a strobe counts as open. */
  evaluate(levels: Levels, timeS: number | null): RigState {
    for (let index = 0; index < this.#fixtures.length; index++) {
      const fixture = this.#fixtures[index];
      const change = fixture.plan.decoder.decode(fixture, levels, timeS, index);
      if (change === "nothing") continue;
      this.#pose(fixture, change !== "unheard", false);
      if (change !== "aim") this.#shine(fixture, index, change === "light");
      this.#aim(fixture, index, change !== "unheard");
    }
    return this.state;
  }

  #pose({ plan, transform, firstPart }: PlannedFixture, isKnown: boolean, isFirst: boolean): void {
    const { transforms } = this.state.parts;
    for (let index = 0; index < plan.parts.length; index++) {
      const { parent, rest, isOffset, light, pans, tilts, moves } = plan.parts[index];
      if (!moves && !isFirst) continue;
      const at = (firstPart + index) * TRANSFORM_LENGTH;
      if (parent < 0) composeInto(transforms, at, transform, 0, rest);
      else if (isOffset) offsetInto(transforms, at, (firstPart + parent) * TRANSFORM_LENGTH, rest);
      else composeInto(transforms, at, transforms, (firstPart + parent) * TRANSFORM_LENGTH, rest);
      if (isKnown && pans) turn(transforms, at, light.panDeg);
      if (isKnown && tilts) turn(transforms, at + 3, light.tiltDeg);
    }
  }

  #aim({ plan: { outlets }, firstPart, firstBeam, brightest }: PlannedFixture, index: number, isHeard: boolean): void {
    const { fixtures, beams, parts } = this.state;
    for (let outlet = 0; outlet < outlets.length; outlet++) {
      const { part, beam } = outlets[outlet];
      if (beam) aim(beams, firstBeam + outlet, parts.transforms, (firstPart + part) * TRANSFORM_LENGTH);
    }
    const { light } = outlets[brightest];
    fixtures.panDeg[index] = isHeard ? light.panDeg : Number.NaN;
    fixtures.tiltDeg[index] = isHeard ? light.tiltDeg : Number.NaN;
  }

  #shine(fixture: PlannedFixture, index: number, isHeard: boolean): void {
    const { plan, gel, firstBeam } = fixture;
    const { fixtures, beams } = this.state;
    let brightest = -1;
    for (let outlet = 0; outlet < plan.outlets.length; outlet++) {
      const { light, beam } = plan.outlets[outlet];
      const isKnown = isHeard && light.isHeard;
      light.resolve(beam);
      const r = isKnown ? light.r * gel[0] : 0;
      const g = isKnown ? light.g * gel[1] : 0;
      const b = isKnown ? light.b * gel[2] : 0;
      const angleDeg = beam && (!isKnown || Number.isNaN(light.zoomDeg)) ? beam.angleDeg : light.zoomDeg;
      if (beam) {
        const row = firstBeam + outlet;
        beams.color[row * 3] = r;
        beams.color[row * 3 + 1] = g;
        beams.color[row * 3 + 2] = b;
        beams.intensity[row] = isKnown ? light.intensity : 0;
        beams.angleDeg[row] = angleDeg;
      }
      const weight = beam?.kind === "glow" ? GLOW_WEIGHT : 1;
      const brightness = weight * (isKnown ? light.intensity * (r + g + b) : UNKNOWN_BRIGHTNESS);
      if (brightness <= brightest) continue;
      brightest = brightness;
      fixture.brightest = outlet;
      const shines = isKnown && (beam !== undefined || light.isDimmed || light.isMixed);
      const hasColor = shines && light.isColorKnown;
      fixtures.intensity[index] = shines ? light.intensity : Number.NaN;
      fixtures.color[index * 3] = hasColor ? r : Number.NaN;
      fixtures.color[index * 3 + 1] = hasColor ? g : Number.NaN;
      fixtures.color[index * 3 + 2] = hasColor ? b : Number.NaN;
      fixtures.beamDeg[index] = isKnown ? angleDeg : Number.NaN;
    }
  }
}

function planOf(mode: Mode): ModePlan {
  const decoder = new ModeDecoder(mode);
  const parts: PlannedPart[] = [];
  for (const [index, { parent, transform }] of mode.parts.entries()) {
    const { light, pans, tilts } = decoder.parts[index];
    const moves = pans || tilts || (parent >= 0 && parts[parent].moves);
    const isOffset = transform.every((value, at) => at >= 9 || value === IDENTITY[at]);
    parts.push({ parent, rest: Float64Array.from(transform), isOffset, light, pans, tilts, moves });
  }
  const all = mode.parts.map(({ beam }, part) => ({ part, light: parts[part].light, beam }));
  const beams = all.filter(({ beam }) => beam);
  return { decoder, parts, outlets: beams.length > 0 ? beams : all.slice(-1) };
}

/** `compose`, between places in arrays. */
function composeInto(out: Float32Array, at: number, parent: Float32Array, from: number, child: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const u = parent[from + axis];
    const v = parent[from + 3 + axis];
    const w = parent[from + 6 + axis];
    out[at + axis] = u * child[0] + v * child[1] + w * child[2];
    out[at + 3 + axis] = u * child[3] + v * child[4] + w * child[5];
    out[at + 6 + axis] = u * child[6] + v * child[7] + w * child[8];
    out[at + 9 + axis] = u * child[9] + v * child[10] + w * child[11] + parent[from + 9 + axis];
  }
}

/** `composeInto` for a child that is only moved from its parent, as most are. */
function offsetInto(transforms: Float32Array, at: number, from: number, child: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const u = transforms[from + axis];
    const v = transforms[from + 3 + axis];
    const w = transforms[from + 6 + axis];
    transforms[at + axis] = u;
    transforms[at + 3 + axis] = v;
    transforms[at + 6 + axis] = w;
    transforms[at + 9 + axis] = u * child[9] + v * child[10] + w * child[11] + transforms[from + 9 + axis];
  }
}

/** Turns the axis at `at` towards the next one: by the right-hand rule about the third. An unknown angle does nothing. */
function turn(transforms: Float32Array, at: number, degrees: number): void {
  if (!degrees) return;
  const sin = Math.sin(degrees * RADIANS_PER_DEGREE);
  const cos = Math.cos(degrees * RADIANS_PER_DEGREE);
  for (let index = at; index < at + 3; index++) {
    const first = transforms[index];
    const second = transforms[index + 3];
    transforms[index] = first * cos + second * sin;
    transforms[index + 3] = second * cos - first * sin;
  }
}

function aim({ originM, direction }: RigState["beams"], row: number, transforms: Float32Array, at: number): void {
  const x = transforms[at + 6];
  const y = transforms[at + 7];
  const z = transforms[at + 8];
  // A fixture's transform may scale.
  const scale = -1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  for (let axis = 0; axis < 3; axis++) {
    originM[row * 3 + axis] = transforms[at + 9 + axis];
    direction[row * 3 + axis] = transforms[at + 6 + axis] * scale;
  }
}
