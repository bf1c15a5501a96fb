import { setTimeout as delay } from "node:timers/promises";
import { Checkpoint, type CheckpointContext } from "../checkpoints/checkpoint.ts";
import { type SavedTransport, savedTransport } from "./saved-transport.ts";
import type { Transport } from "./transport.ts";

const RETRY_MS = 100;
/** A show that takes longer than this to open is loaded after start-up, ahead of any command. */
const START_UP_MS = 2000;

/** Restores the transport after a crash or a take-over, and keeps its checkpoint from then on. */
export async function recoverTransport(
  context: CheckpointContext,
  transport: Transport,
  untilListed: (showId: string) => Promise<void>,
): Promise<Checkpoint<SavedTransport>> {
  const checkpoint = await Checkpoint.open(context, "transport", savedTransport);
  const { interrupted, interruptedAtMs, undated } = checkpoint;
  // What may be yesterday's show is only loaded, so that it covers none of today's drones.
  const saved = interrupted ?? (undated && { ...undated, timeS: null });
  const lostAtS = interrupted ? undefined : (undated?.timeS ?? undefined);
  const restored = saved
    ? transport.restore(saved, untilListed(saved.showId), { savedAtMs: interruptedAtMs, lostAtS })
    : Promise.resolve();
  void restored.then(async () => {
    checkpoint.keep(() => transport.toSaved());
    transport.onChange(() => void checkpoint.save());
    while (!(await transport.rebindDrones())) await delay(RETRY_MS, undefined, { ref: false });
  });
  transport.beforeAnswer = () => checkpoint.save();
  await Promise.race([restored, delay(START_UP_MS, undefined, { ref: false })]);
  return checkpoint;
}
