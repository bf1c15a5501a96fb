import { footprintOf } from "#engines/permit/footprint.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { fromTransferable, type TransferableShow } from "../curve-store/transferable-show.ts";

lowerPriority("longTask");
export const footprintTask = exposeTask((show: TransferableShow, onProgress) =>
  footprintOf(fromTransferable(show), onProgress),
);
