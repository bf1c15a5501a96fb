import { Readable } from "node:stream";
import { parseRequest } from "#contract/api/parse-request.ts";
import { seriesQuery, unusualQuery } from "#contract/api/review-schemas.ts";
import { reviewMessages } from "#contract/messages/review.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { ShowKind } from "#proto";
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
}
