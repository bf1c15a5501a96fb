import { setTimeout as delay } from "node:timers/promises";
import type { ServiceContext } from "#runtime/service/service.ts";
import { Checkpoint } from "../checkpoint.ts";
import { type Place, place } from "./place.ts";
import type { Transport } from "./transport.ts";

const RETRY_MS = 100;
/** A show that takes longer than this to open is loaded after start-up, ahead of any command. */
const START_UP_MS = 2000;

/** Puts the transport back where a crash left it, and keeps its checkpoint from then on. */
export async function bringBack(
  context: ServiceContext,
  transport: Transport,
  untilShelved: (showId: string) => Promise<void>,
): Promise<Checkpoint<Place>> {
  const checkpoint = await Checkpoint.open(context, "transport", place);
  const { interrupted } = checkpoint;
  const restored = interrupted ? transport.restore(interrupted, untilShelved(interrupted.showId)) : Promise.resolve();
  void restored.then(async () => {
    checkpoint.keep(() => transport.place());
    while (!(await transport.retakeStage())) await delay(RETRY_MS, undefined, { ref: false });
  });
  transport.beforeAnswer = () => checkpoint.save();
  await Promise.race([restored, delay(START_UP_MS, undefined, { ref: false })]);
  return checkpoint;
}
