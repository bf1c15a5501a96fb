import type { Drawing, Pack } from "#engines/permit/pack/contents.ts";
import { permitPack, volumesKmz } from "#engines/permit/pack/pack.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

/** A drawing alone gives the KMZ. `result` is the JSON of a `CheckResult`. */
export type PackOrder = Drawing | (Omit<Pack, "result" | "createdAt"> & { result: Uint8Array });

lowerPriority("longTask");
export const packTask = exposeTask((order: PackOrder) =>
  "result" in order
    ? permitPack({ ...order, result: JSON.parse(new TextDecoder().decode(order.result)), createdAt: new Date() })
    : volumesKmz(order),
);
