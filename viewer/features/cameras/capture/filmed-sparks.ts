import type { ShowSummary } from "#client/index.ts";
import { PYRO, pathsOfShow, pyroPlan } from "#scene/pyro/pyro-plan.ts";
import { Sparks } from "#scene/pyro/sparks.ts";
import type { Scene } from "#scene/scene.ts";
import type { AssetMessage } from "#scene/scenery/asset-error.ts";
import { motionOf } from "#session/staging/staging.ts";
import { strings } from "./strings.ts";

/** A show's pyro for its video. Undefined if it has none, as a recording never does, or this station hides it. */
export async function filmedSparks(
  { session: { link, picture, settings }, scenery }: Scene,
  show: ShowSummary,
  signal: AbortSignal,
): Promise<Sparks | undefined> {
  const motion = motionOf(show, picture.anchor.peek());
  const effects = settings.current.peek().showPyro ? await PYRO.ofShow(link.stage, show, signal) : undefined;
  if (!effects || !motion) return undefined;
  const sparks = new Sparks(scenery.obstacles);
  sparks.setPlan(pyroPlan(effects, motion, pathsOfShow(link.stage, show)));
  return sparks;
}

export function pyroCutAt(timeS: number): AssetMessage {
  return { name: strings().pyro, text: () => strings().tooMuchPyro(Math.floor(timeS)) };
}
