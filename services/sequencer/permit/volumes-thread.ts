import { type PlacedFlight, volumesOf } from "#engines/permit/volumes.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";

type VolumesOrder = Omit<PlacedFlight, "terrain"> & { field: Pick<HeightField, "map" | "terrain"> | null };

lowerPriority("longTask");
export const volumesTask = exposeTask(({ field, ...flight }: VolumesOrder) =>
  volumesOf({ ...flight, terrain: field ? new HeightField(field.map, field.terrain) : undefined }),
);
