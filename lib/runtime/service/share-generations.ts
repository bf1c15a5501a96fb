import { ClaimService, type Generation } from "#proto";
import type { Bus } from "../bus/bus.ts";
import type { Generations } from "../bus/generations.ts";

/** This time-out only elapses if all who could answer hang. NATS reports at once that there is nobody. */
export const ANSWER_MS = 750;

const { getGeneration } = ClaimService.method;

/** Tells newcomers the highest generation of each service, from when one is known. The bus must not be fenced. */
export function shareGenerations(bus: Bus, generations: Generations): void {
  const shared = new Set<string>();
  generations.onRise(({ service }) => {
    if (shared.has(service) || !/^[\w-]+$/.test(service)) return;
    shared.add(service);
    bus.respond(getGeneration, () => generations.highest(service) ?? {}, { instance: service });
  });
}

/** The highest generation of a service that the stage remembers, without waiting for its heartbeats. */
export async function askGeneration(
  bus: Bus,
  generations: Generations,
  service: string,
): Promise<Generation | undefined> {
  const told = await bus.request(getGeneration, {}, { instance: service, timeoutMs: ANSWER_MS }).catch(() => undefined);
  if (told) generations.hear(told);
  return generations.highest(service);
}
