import { create } from "@bufbuild/protobuf";
import { type Generation, GenerationSchema } from "#proto";

/** The NATS header on all that an owner of data sends: `<service> <number> <began at> <folder>`. */
export const GENERATION_HEADER = "Swarmstage-Generation";

export function generationToHeader({ service, number, beganAtMs, folder }: Generation): string {
  return `${service} ${number} ${beganAtMs} ${folder}`;
}

/** Unset if it cannot be read. */
export function generationFromHeader(header: string): Generation | undefined {
  const [, service, number, beganAtMs, folder] = /^(\S+) (\d{1,15}) (\d{1,15}) (\S+)/.exec(header) ?? [];
  if (!service) return undefined;
  return create(GenerationSchema, { service, number: Number(number), beganAtMs: Number(beganAtMs), folder });
}

/** The order on which every receiver agrees. Of two with one number, the later is the replacement. */
export function isHigher(one: Generation, other: Generation): boolean {
  if (one.number !== other.number) return one.number > other.number;
  return one.beganAtMs === other.beganAtMs ? one.folder > other.folder : one.beganAtMs > other.beganAtMs;
}

/** The highest generation of each service that this process has heard, or heard of. */
export class Generations {
  readonly #highest = new Map<string, Generation>();
  readonly #listeners = new Set<(generation: Generation) => void>();

  /** Returns whether it is current. */
  hear(generation: Generation): boolean {
    const known = this.#highest.get(generation.service);
    if (!known || isHigher(generation, known)) {
      this.#highest.set(generation.service, generation);
      for (const listener of [...this.#listeners]) listener(generation);
    }
    return !this.isOutdated(generation);
  }

  isOutdated(generation: Generation): boolean {
    const known = this.#highest.get(generation.service);
    return known !== undefined && isHigher(known, generation);
  }

  highest(service: string): Generation | undefined {
    return this.#highest.get(service);
  }

  list(): Generation[] {
    return [...this.#highest.values()];
  }

  /** Calls back before the first message of a higher generation is handled. Returns the function that ends that. */
  onRise(listener: (generation: Generation) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
