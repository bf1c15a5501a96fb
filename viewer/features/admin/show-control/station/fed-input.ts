import { effect, signal } from "@preact/signals";
import type { StationInput } from "#contract/api/show-control-schemas.ts";
import { perSession } from "#session/session.ts";

const KEY = "swarmstage.timecodeFeed";

/** The input that this tab feeds to the show clock, if any. It outlasts a reload, and needs none of the decoders. */
export const fedInputOf = perSession(() => {
  const fedInput = signal<StationInput | undefined>();
  try {
    fedInput.value = (["ltc", "mtc"] as const).find((input) => input === sessionStorage.getItem(KEY));
    effect(() => (fedInput.value ? sessionStorage.setItem(KEY, fedInput.value) : sessionStorage.removeItem(KEY)));
  } catch {
    // Where storage is forbidden, a reload ends the feed.
  }
  return fedInput;
});
