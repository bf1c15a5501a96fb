import type { Footprint } from "#contract/api/permit-schemas.ts";
import { permitMessages } from "#contract/messages/permit.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import { toTransferable } from "../curve-store/transferable-show.ts";
import { Semaphore } from "../jobs/semaphore.ts";
import type { footprintTask } from "./footprint-thread.ts";

const THREAD = new URL("./footprint-thread.js", import.meta.url);

/** Measures footprints in a thread. One is kept as long as its keys are, so placing a show anew costs nothing. */
export class Footprints {
  readonly #known = new WeakMap<CurveShow["tracks"], Footprint>();
  readonly #semaphore = new Semaphore(1);

  async of(show: CurveShow, signal: AbortSignal): Promise<Footprint> {
    return this.#known.get(show.tracks) ?? this.#semaphore.take(signal, () => this.#measure(show, signal));
  }

  async #measure(show: CurveShow, signal: AbortSignal): Promise<Footprint> {
    const known = this.#known.get(show.tracks);
    if (known) return known;
    const transferable = await toTransferable(show, signal);
    const options = { signal, transferList: transferable.tracks.flat() };
    const footprint = await runInThread<typeof footprintTask>(THREAD, transferable, options);
    if (!footprint) throw new RequestFailure(409, permitMessages.permitNeedsDrones());
    this.#known.set(show.tracks, footprint);
    return footprint;
  }
}
