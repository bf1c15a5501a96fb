import type { ShotSettings } from "#contract/limits/shot-settings.ts";
import type { Look } from "#scene/viewport/look.ts";
import type { Flight } from "../motion/flight.ts";
import type { Framing } from "../motion/framing.ts";
import type { Place, Situation } from "../motion/situation.ts";

/** A shot's input at each step. */
export interface ShotContext {
  flight: Flight;
  situation: Situation;
  settings: ShotSettings;
  /** Since the previous step. */
  elapsedS: number;
}

/** A running instance of a shot, with its state, from the start of its blend in to the end of its blend out. */
export interface Take {
  /** Sets the fields that the shot controls. By default the subject is centred and the camera level. */
  frame(context: ShotContext, framing: Framing): void;
  /** Called when the next shot starts to blend in. `frame` is still called until that is done. */
  exit?(): void;
  /** What must stay in view beside the subject. */
  target?: Place;
}

export interface Shot {
  look: Readonly<Look>;
  /** `fromHeadingRad` is where the camera faces now. */
  enter(context: ShotContext, fromHeadingRad: number, target: Place | undefined): Take;
}
