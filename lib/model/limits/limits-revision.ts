import { libraryMessages } from "#contract/messages/library.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

/** Throws a 412 if the limits have been changed since the revision that a change was based on. */
export function checkLimitsRevision(revision: number, ifRevision: number | undefined): void {
  if (ifRevision === undefined || ifRevision === revision) return;
  throw new RequestFailure(412, libraryMessages.limitsRevisionStale());
}
