import { Box3, Vector3 } from "three";
import type { ShownSwarm } from "#session/swarm/shown-swarm.ts";
import type { Trails } from "../trails/trails.ts";
import {
  type Angles,
  frameBox,
  holds,
  isOutOfSight,
  isWorthMoving,
  type Lens,
  type Shot,
  type ViewName,
} from "./framing.ts";

export const SMOOTH_TIME_S = { asked: 0.2, catchingUp: 0.3, following: 0.9 };
const REFRAME_EVERY_MS = 250;
/** Framed until there is a swarm. */
export const EMPTY_STAGE_M = new Box3(new Vector3(-40, 0, -40), new Vector3(40, 30, 40));

/** Decides when and how fast a camera moves to keep the swarm framed. */
export class SwarmFramer {
  /** Whatever these add to the box is framed with the swarm. */
  readonly wideners: ((boxM: Box3) => void)[];
  readonly #swarm: ShownSwarm;
  readonly #boxM = new Box3();
  /** The shot of the swarm that the camera is in, or moving to. The first one is not animated. */
  #shot: Shot | undefined;
  #framedAtMs = 0;
  #cutsSeen = 0;

  constructor(swarm: ShownSwarm, trails: Trails) {
    this.#swarm = swarm;
    this.wideners = [(boxM) => trails.widen(boxM, swarm.strayIds)];
  }

  /** The swarm as it is now, or else the empty stage. */
  frame(view: ViewName | Angles, lens: Lens): Shot {
    this.#shot = frameBox(this.#measure() ?? EMPTY_STAGE_M, view, lens);
    return this.#shot;
  }

  /**
   * The move that is due, if any. `isResized` says that the lens has changed. When a cut moves the swarm out of sight,
   * as a new anchor does, the camera jumps too.
   */
  follow(
    view: ViewName | Angles,
    lens: Lens,
    nowMs: number,
    isResized: boolean,
  ): { shot: Shot; smoothTimeS: number } | undefined {
    const held = this.#shot;
    const isCut = this.#cutsSeen !== this.#swarm.cuts;
    this.#cutsSeen = this.#swarm.cuts;
    if (held && !isCut && !isResized && nowMs - this.#framedAtMs < REFRAME_EVERY_MS) return undefined;
    this.#framedAtMs = nowMs;
    const boxM = this.#measure();
    if (!boxM) return undefined;
    const shot = frameBox(boxM, view, lens);
    if (held && !isResized && !isWorthMoving(held, shot) && holds(held, boxM, lens)) return undefined;
    this.#shot = shot;
    if (!held) return { shot, smoothTimeS: 0 };
    if (isOutOfSight(held, shot)) return { shot, smoothTimeS: isCut ? 0 : SMOOTH_TIME_S.catchingUp };
    return { shot, smoothTimeS: isResized ? SMOOTH_TIME_S.asked : SMOOTH_TIME_S.following };
  }

  #measure(): Box3 | undefined {
    this.#swarm.measure(this.#boxM);
    for (const widen of this.wideners) widen(this.#boxM);
    return this.#boxM.isEmpty() ? undefined : this.#boxM;
  }
}
