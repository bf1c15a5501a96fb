import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { parseRequest } from "#contract/api/parse-request.ts";
import { incidentRequest, seriesQuery, unusualQuery } from "#contract/api/review-schemas.ts";
import { reviewMessages } from "#contract/messages/review.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { isSimulated } from "#model/shows/simulated.ts";
import { ShowKind } from "#proto";
import { contentDisposition } from "#runtime/service/content-disposition.ts";
import type { ReviewIndexes } from "../review/review-indexes.ts";
import { idIn, type Parts } from "./parts.ts";

/** Answers from the review index. */
export function serveReview({ library, files }: Parts, reviews: ReviewIndexes): void {
  const recordingIn = (query: URLSearchParams): string => {
    const { id, kind, name } = library.find(idIn(query)).summary;
    if (kind !== ShowKind.RECORDING) throw new RequestFailure(409, reviewMessages.reviewNeedsRecording({ name }));
    return id;
  };

  files.handle("drone-series", async ({ query }) => {
    const span = parseRequest(seriesQuery, Object.fromEntries(query));
    return { body: Readable.from([await reviews.series(recordingIn(query), Number(query.get("droneId")), span)]) };
  });
  files.handle("unusual", async ({ query }) => {
    const { limit } = parseRequest(unusualQuery, Object.fromEntries(query));
    return { body: Readable.from([await reviews.unusual(recordingIn(query), limit)]) };
  });
  files.handle("incident-report", async ({ query, body }) => {
    const request = parseRequest(incidentRequest, await json(body));
    const { id, name, notes } = summaryFromWire(library.find(recordingIn(query)).summary);
    const page = await reviews.incidentReport({
      ...request,
      recording: { id, name, isSimulated: isSimulated({ notes }) },
    });
    const headers = {
      "content-type": "text/html; charset=utf-8",
      "content-disposition": contentDisposition(name, "incident.html"),
    };
    return { headers, body: Readable.from([page]) };
  });
}
