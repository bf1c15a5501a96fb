import type { Venue } from "#contract/api/venue-schemas.ts";
import { venueCodec } from "#contract/wire/codecs.ts";
import { messageOf } from "#core/errors/caught.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { Ground } from "#engines/simulation/falls/ground.ts";
import { fetchAssetFile, fetchHeightField, fetchVenue } from "#model/site/fetch-venue.ts";
import { VenueStateSchema } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { ModelFiles, solidsTask } from "./solids-thread.ts";

const THREAD = new URL("./solids-thread.js", import.meta.url);

type Context = Pick<ServiceContext, "bus" | "log">;

/** The venue as ground to fall on. It is loaded at once, and again whenever its terrain or its models change. */
export class VenueGround {
  readonly #context: Context;
  readonly #onChange: (ground: Ground) => void;
  readonly #mutex = new Mutex();
  readonly #unsubscribe: () => void;
  #ground: Ground = {};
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
    const venue = await fetchVenue(bus).catch(() => undefined);
    if (!venue) return log.warn("Control did not give the venue, so drones fall to the ground that was last known.");
    this.#ground = await loadGround(this.#context, venue);
    this.#key = groundKey(venue);
    if (!this.#isClosed) this.#onChange(this.#ground);
  }
}

/** Differs whenever the ground must be loaded again. */
function groundKey({ terrain, models }: Venue): string {
  return JSON.stringify([terrain, models]);
}

/** What cannot be read is left out, with a warning. */
async function loadGround({ bus, log }: Context, venue: Venue): Promise<Ground> {
  const ground: Ground = {};
  const warn = (what: string, error: unknown): void => log.warn(`Drones fall through ${what}: ${messageOf(error)}`);
  try {
    if (venue.terrain) ground.terrain = await fetchHeightField(bus, venue.terrain);
  } catch (error) {
    warn("the terrain", error);
  }
  const files: ModelFiles = [];
  for (const model of venue.models) {
    try {
      const path = venue.assets.find(({ id }) => id === model.assetId)?.path ?? "";
      files.push({ model, glb: await fetchAssetFile(bus, { id: model.assetId, path }) });
    } catch (error) {
      warn(`the model "${model.name}"`, error);
    }
  }
  try {
    if (files.length > 0) {
      // The thread cannot end until V8 has optimised Rapier, which takes seconds longer than the work.
      const { solids, leftOut } = await runInThread<typeof solidsTask>(THREAD, files, { mayLinger: true });
      ground.solids = solids;
      for (const { name, error } of leftOut) warn(`the model "${name}"`, error);
    }
  } catch (error) {
    warn("the models", error);
  }
  if (venue.tileset) warn("the 3D Tiles", "only models and the terrain are solid");
  return ground;
}
