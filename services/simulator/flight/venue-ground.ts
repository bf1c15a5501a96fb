import { venueCodec } from "#contract/wire/codecs.ts";
import { Mutex } from "#core/time/mutex.ts";
import { FLAT_GROUND, type Ground } from "#engines/simulation/falls/ground.ts";
import { VenueStateSchema } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { groundKey, loadGround } from "./load-ground.ts";

type Context = Pick<ServiceContext, "bus" | "log">;

/** The venue as ground to fall on. It is loaded at once, and again whenever its terrain or its models change. */
export class VenueGround {
  readonly #context: Context;
  readonly #onChange: (ground: Ground) => void;
  readonly #mutex = new Mutex();
  readonly #unsubscribe: () => void;
  #ground = FLAT_GROUND;
  /** Unset until control has given the venue. */
  #key: string | undefined;
  #isClosed = false;

  constructor(context: Context, onChange: (ground: Ground) => void) {
    this.#context = context;
    this.#onChange = onChange;
    void this.#mutex.run(() => this.#load());
    let heardKey: string | undefined;
    this.#unsubscribe = context.bus.subscribeLatest(VenueStateSchema, ({ venue }) => {
      heardKey = groundKey(venueCodec.fromWire(venue));
      void this.#mutex.run(() => (heardKey === this.#key || this.#isClosed ? undefined : this.#load()));
    });
  }

  /** Resolves once any loading has finished. */
  current(): Promise<Ground> {
    return this.#mutex.run(() => this.#ground);
  }

  close(): void {
    this.#isClosed = true;
    this.#unsubscribe();
  }

  async #load(): Promise<void> {
    const { bus, log } = this.#context;
    const loaded = await loadGround(bus).catch(() => undefined);
    if (!loaded) return log.warn("Control did not give the venue, so drones fall to the ground that was last known.");
    for (const warning of loaded.warnings) log.warn(warning);
    [this.#ground, this.#key] = [loaded.ground, loaded.key];
    if (!this.#isClosed) this.#onChange(loaded.ground);
  }
}
