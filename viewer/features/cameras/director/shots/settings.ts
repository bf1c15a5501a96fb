// How a rule table's settings act on a shot.
import { MathUtils, Quaternion, Vector3 } from "three";
import type { RuleTable } from "#contract/api/director-rules.ts";
import { DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import { DEFAULT_SHOT_SETTINGS, type ShotSettings, type SpeedPoint } from "#contract/limits/shot-settings.ts";
import { type Framing, halfHeightOf, orient } from "../motion/framing.ts";
import { Spring } from "../motion/spring.ts";
import type { ShotContext } from "./shot.ts";

/** How far looking ahead may move the subject, as a share of half the frame. */
const MOST_LEAD = 0.35;
const cameraFromScene = new Quaternion();
const seenMps = new Vector3();

export function shotSettingsOf({ shotSettings }: RuleTable): ShotSettings {
  const entries = DIRECTOR_SHOTS.map((shot) => [shot, { ...DEFAULT_SHOT_SETTINGS[shot], ...shotSettings?.[shot] }]);
  return Object.fromEntries(entries);
}

/** Straight between the points, and level beyond the first and the last. */
export function scaleAt(curve: readonly SpeedPoint[], speedMps: number): number {
  const next = curve.findIndex((point) => point.speedMps > speedMps);
  if (next <= 0) return curve[next < 0 ? curve.length - 1 : 0].scale;
  const [from, to] = [curve[next - 1], curve[next]];
  return MathUtils.mapLinear(speedMps, from.speedMps, to.speedMps, from.scale, to.scale);
}

/** Moves the camera straight up, and keeps it aimed at the subject. */
export function raise(framing: Framing, heightM: number): void {
  if (heightM === 0) return;
  const backM = framing.depthM * Math.cos(framing.pitchRad);
  const aboveM = heightM - framing.depthM * Math.sin(framing.pitchRad);
  framing.pitchRad = -Math.atan2(aboveM, backM);
  framing.depthM = Math.hypot(backM, aboveM);
}

/** The settings of one take that go by the subject's speed, eased so that the camera does not pump. */
export class SpeedResponse {
  readonly #shot: Exclude<keyof ShotSettings, "overhead">;
  readonly #speed = new Spring(1.5);
  readonly #rightward = new Spring(1.2);
  readonly #upward = new Spring(1.2);

  constructor(shot: Exclude<keyof ShotSettings, "overhead">) {
    this.#shot = shot;
  }

  /** Call it once a step. */
  distanceM({ settings, flight, elapsedS }: ShotContext): number {
    const { distanceM, speedCurve } = settings[this.#shot];
    return distanceM * scaleAt(speedCurve, this.#speed.follow(flight.speedMps, elapsedS));
  }

  /** Leaves room in the frame where the subject is going. Call it last. */
  lookAhead({ settings, flight, situation, elapsedS }: ShotContext, framing: Framing): void {
    const { lookAheadS } = settings[this.#shot];
    if (lookAheadS === 0 || framing.depthM <= 0) return;
    const { x, y } = seenMps.copy(flight.velocityMps).applyQuaternion(orient(framing, cameraFromScene).invert());
    const sharePerMps = lookAheadS / (framing.depthM * halfHeightOf(framing.fovDeg) * MOST_LEAD);
    framing.across -= MOST_LEAD * Math.tanh((this.#rightward.follow(x, elapsedS) * sharePerMps) / situation.aspect);
    framing.up -= MOST_LEAD * Math.tanh(this.#upward.follow(y, elapsedS) * sharePerMps);
  }
}
