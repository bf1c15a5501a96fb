import type { Look } from "#scene/viewport/look.ts";
import type { Flight } from "../motion/flight.ts";
import type { Framing } from "../motion/framing.ts";
import type { Place, Situation } from "../motion/situation.ts";

/** What a shot is given to work with. */
export interface ShotContext {
  flight: Flight;
  situation: Situation;
  /** Since the moment before. */
  elapsedS: number;
}

/** One use of a shot, from when it starts to blend in until it has blended out. It keeps the shot's state. */
export interface Take {
  /** Sets what the shot cares about; the subject starts centred, and the camera level. */
  frame(context: ShotContext, framing: Framing): void;
  /** Called when the next shot starts to blend in. `frame` is still called until that is done. */
  exit?(): void;
  /** What must stay in view beside the subject. */
  target?: Place;
}

export interface Shot {
  /** How long the move into it takes. */
  blendS: number;
  look: Readonly<Look>;
  /** `fromHeadingRad` is where the camera faces now. */
  enter(context: ShotContext, fromHeadingRad: number, target: Place | undefined): Take;
}
