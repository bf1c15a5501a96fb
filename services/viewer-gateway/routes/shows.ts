import type { FastifyReply } from "fastify";
import { z } from "zod";
import { etagOf } from "#contract/api/etag.ts";
import { idRangesText, numberText } from "#contract/api/fields.ts";
import { exportOptions } from "#contract/api/import-schemas.ts";
import { type ShowSample, type ShowSummary, showChange, showSample, showSummary } from "#contract/api/show-schemas.ts";
import { summaryFromWire } from "#contract/api/shows-from-wire.ts";
import { SHOW_LIMITS } from "#contract/limits/enums.ts";
import { bytesOf, columnOf } from "#core/drones/columns.ts";
import type * as wire from "#proto";
import { LibraryService } from "#proto";
import type { Bus } from "#runtime/bus/bus.ts";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";
import { jsonList, sendJsonPieces } from "../http/json-pieces.ts";
import { ifRevisionOf } from "../http/revisions.ts";
import { hundredths, thousandths } from "./rounding.ts";

const { listShows, getShow, updateShow, deleteShow, sampleShow } = LibraryService.method;
const tags = ["Shows"];
export const showParams = z.object({ id: z.string() });
/** For requests that may have to read a show from disk, or wait for a write. */
export const ON_DISK = { timeoutMs: 60_000 };

/** A summary as an answer, with its ETag. */
export function withEtag(reply: FastifyReply, summary: wire.ShowSummary): ShowSummary {
  reply.header("etag", etagOf(summary.revision));
  return summaryFromWire(summary);
}

/** The routes that hold for shows of every kind. */
export function addShowRoutes(api: App, bus: Bus): void {
  const one = { tags, params: showParams, response: { 200: showSummary } };
  const shows = z.object({ shows: z.array(showSummary) });
  api.get("/shows", { schema: { tags, summary: "The library, newest first", response: { 200: shows } } }, async () => ({
    shows: (await bus.request(listShows, {})).shows.map(summaryFromWire),
  }));

  api.get("/shows/:id", { schema: { ...one, summary: "A show's summary" } }, async ({ params }, reply) =>
    withEtag(reply, await bus.request(getShow, params)),
  );

  api.patch(
    "/shows/:id",
    { schema: { ...one, summary: "Change its name, cues, first id, placement or audio offset", body: showChange } },
    async (request, reply) => {
      const { cues, placement, ...plain } = request.body;
      const placing = placement && {
        placement: { ...placement, origin: placement.origin ?? undefined },
        clearOrigin: placement.origin === null,
      };
      const show = { id: request.params.id, ifRevision: ifRevisionOf(request) };
      await bus.request(getShow, show);
      return withEtag(
        reply,
        await bus.request(updateShow, { show, ...plain, ...placing, cues: cues && { cues } }, ON_DISK),
      );
    },
  );

  api.delete("/shows/:id", { schema: { ...one, summary: "Delete it" } }, async (request) => {
    const show = { id: request.params.id, ifRevision: ifRevisionOf(request) };
    await bus.request(getShow, show);
    return summaryFromWire(await bus.request(deleteShow, show, ON_DISK));
  });

  const sampleQuery = z.object({
    timeS: numberText(-SHOW_LIMITS.durationS, SHOW_LIMITS.durationS).default(0),
    ids: idRangesText.optional(),
  });
  api.get(
    "/shows/:id/sample",
    { schema: { ...one, summary: "Its drones at one time", querystring: sampleQuery, response: { 200: showSample } } },
    async ({ params: { id }, query: { timeS, ids } }, reply) => {
      await bus.request(getShow, { id });
      const sample = await bus.request(sampleShow, { id, timeS, ids: ids && bytesOf(ids) }, ON_DISK);
      return sendJsonPieces(reply, jsonList('{"drones":', sample.ids.length / 2, rowReader(sample)));
    },
  );

  const exportQuery = exportOptions.extend({
    format: z
      .string()
      .optional()
      .describe(
        "json, skybrush-csv or vviz; mcap for a recording. The header Swarmstage-Left-Out lists what a format drops",
      ),
  });
  api.get(
    "/shows/:id/export",
    { schema: { tags, summary: "Download it", params: showParams, querystring: exportQuery } },
    ({ params: { id }, query }, reply) => forward(bus, reply, { to: "export", query: { id, ...query } }),
  );
}

function rowReader(sample: wire.ShowSample): (row: number) => ShowSample["drones"][number] {
  const ids = columnOf(Uint16Array, sample.ids);
  const positionsCm = columnOf(Float32Array, sample.positionsCm);
  const attitudesDeg = columnOf(Float32Array, sample.attitudesDeg);
  return (row) => {
    const [x, y, z] = Array.from(positionsCm.subarray(row * 3, row * 3 + 3), hundredths);
    const [roll, pitch, yaw] = Array.from(attitudesDeg.subarray(row * 3, row * 3 + 3), thousandths);
    const [r, g, b, brightness] = sample.colors.subarray(row * 4, row * 4 + 4);
    return {
      id: ids[row],
      positionCm: { x, y, z },
      attitudeDeg: { roll, pitch, yaw: yaw % 360 },
      led: { r, g, b, brightness },
    };
  };
}
