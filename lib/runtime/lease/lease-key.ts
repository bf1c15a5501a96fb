import { z } from "zod";
import { isStoreGone, isWrongRevision, type JetStream } from "../bus/jetstream.ts";

/** How often a holder renews its lease, and a standby reads it. */
export const LEASE_INTERVAL_MS = 250;

const holder = z.object({
  generation: z.int(),
  epoch: z.string(),
  instance: z.string(),
  /** Its machine and path, by which an owner knows the lease of its own last run. */
  folder: z.string(),
  /** Whether the service has had a standby since it last stopped cleanly. */
  hasStandby: z.boolean().optional(),
  /** Set once the holder has stopped. A hand-over names the epoch that is to follow. */
  released: z.object({ successor: z.string().optional() }).optional(),
});

export type Holder = z.infer<typeof holder>;

export interface LeaseEntry {
  /** 0 if the key has never been written. */
  revision: number;
  /** Unset if there is none. */
  holder: Holder | undefined;
}

/** One service's lease in JetStream. Both methods reject while JetStream cannot answer. */
export class LeaseKey {
  readonly #jetStream: JetStream;
  readonly #key: string;

  constructor(jetStream: JetStream, service: string) {
    this.#jetStream = jetStream;
    this.#key = `lease.${service}`;
  }

  async read(): Promise<LeaseEntry> {
    const { keys } = await this.#jetStream.buckets();
    const entry = await keys.get(this.#key).catch((error: unknown) => {
      if (isStoreGone(error)) this.#jetStream.forgetBuckets();
      throw error;
    });
    return {
      revision: entry?.revision ?? 0,
      holder: entry?.operation === "PUT" ? holder.safeParse(entry.json()).data : undefined,
    };
  }

  /** Compare-and-set. Returns the new revision, or nothing if the key is no longer at `revision`. */
  async write(value: Holder, revision: number): Promise<number | undefined> {
    const { keys } = await this.#jetStream.buckets();
    try {
      return await keys.put(this.#key, JSON.stringify(value), { previousSeq: revision });
    } catch (error) {
      if (!isWrongRevision(error)) throw error;
      return undefined;
    }
  }
}
