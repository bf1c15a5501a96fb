import { toBinary } from "@bufbuild/protobuf";
import { z } from "zod";
import { numberText } from "#contract/api/fields.ts";
import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import { LibraryService, ShowSampleSchema } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { ON_DISK, showParams } from "./shows.ts";

const { getShow, sampleShow } = LibraryService.method;

/** A video asks once for each of its frames, which JSON would make slow. */
export function addPoseRoutes(api: App, bus: Bus): void {
  const querystring = z.object({ timeS: numberText(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS).default(0) });
  const summary = "Its drones at one time, as the protobuf message swarmstage.v1.ShowSample";
  api.get(
    "/shows/:id/poses",
    { schema: { tags: ["Shows"], summary, params: showParams, querystring } },
    async ({ params: { id }, query: { timeS } }, reply) => {
      await bus.request(getShow, { id });
      const sample = await bus.request(sampleShow, { id, timeS }, ON_DISK);
      return reply.type("application/x-protobuf").send(toBinary(ShowSampleSchema, sample));
    },
  );
}
