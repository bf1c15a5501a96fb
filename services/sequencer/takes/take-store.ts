import { caughtMessage } from "#contract/messages/general.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import { type Arming, type Take, withTake } from "./take.ts";

type Context = Pick<ServiceContext, "problems">;

/** Writes takes into their shows, in order. Those that cannot be written wait in memory for the next try. */
export class TakeStore {
  readonly #context: Context;
  readonly #curves: CurveStore;
  readonly #mutex = new Mutex();
  #waiting: Array<{ showId: string; take: Take; arming: Arming }> = [];

  constructor(context: Context, curves: CurveStore) {
    this.#context = context;
    this.#curves = curves;
  }

  add(showId: string, take: Take, arming: Arming): void {
    this.#waiting.push({ showId, take, arming });
    void this.flush();
  }

  /** Never rejects: a failure raises a problem. */
  flush(): Promise<void> {
    return this.#mutex.run(async () => {
      try {
        for (const showId of new Set(this.#waiting.map(({ showId }) => showId))) await this.#write(showId);
        this.#context.problems.report("takeNotSaved", undefined);
      } catch (error) {
        const reason = caughtMessage(error);
        this.#context.problems.report("takeNotSaved", { count: 1, params: { reason } });
      }
    });
  }

  async #write(showId: string): Promise<void> {
    const due = this.#waiting.filter((waiting) => waiting.showId === showId);
    if (this.#curves.summary(showId)) {
      await this.#curves.storeTake(showId, (before) =>
        due.reduce((show, { take, arming }) => withTake(show, take, arming), before),
      );
    }
    this.#waiting = this.#waiting.filter((waiting) => !due.includes(waiting));
  }
}
