import { errorCodes } from "fastify";
import { fenceFile, fenceFileOptions } from "#contract/api/fence-file-schemas.ts";
import { FENCE_LIMITS } from "#contract/api/limit-schemas.ts";
import { sizeText } from "#contract/limits/import-limits.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { StateService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { App } from "../http/app.ts";
import { detailsOf, PROBLEM_JSON } from "../http/problem-details.ts";
import type { FenceOrder, fenceTask } from "./fence-thread.ts";

const THREAD = new URL("./fence-thread.js", import.meta.url);

const schema = {
  tags: ["Safety"],
  summary: "Read fences from a map, or from a ground station's file",
  querystring: fenceFileOptions,
  response: { 200: fenceFile },
};

/** The file is the body itself, whatever type it states. */
export function addFenceRoutes(api: App, bus: Bus): void {
  // One at a time, since each takes a core, and may take all the memory that a thread is allowed.
  const mutex = new Mutex();

  void api.register(async (scope: App) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser("*", { parseAs: "buffer" }, (_request, bytes, done) => done(null, bytes));
    scope.setErrorHandler((error, _request, reply) => {
      if (error instanceof RequestFailure && "question" in error) {
        const details = { ...detailsOf(error), ...Object(error.question) };
        return reply.code(error.status).type(PROBLEM_JSON).send(JSON.stringify(details));
      }
      if (!(error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE)) throw error;
      throw new RequestFailure(
        413,
        `A map may be ${sizeText(FENCE_LIMITS.fileBytes)}. Keep only what is near the show.`,
      );
    });

    scope.post("/fences/read", { schema, bodyLimit: FENCE_LIMITS.fileBytes }, async ({ body, query }) => {
      const { anchor } = await bus.request(StateService.method.getStatus, {});
      if (!anchor?.isSet) {
        throw new RequestFailure(
          409,
          "A map is placed by the stage's anchor, and there is none. Set the anchor first.",
        );
      }
      const { latitude, longitude, altitudeM } = anchor;
      const bytes = body instanceof Uint8Array ? body : new Uint8Array();
      const order: FenceOrder = { bytes, anchor: { latitude, longitude, altitudeM }, options: query };
      return mutex.run(() => runInThread<typeof fenceTask>(THREAD, order));
    });
  });
}
