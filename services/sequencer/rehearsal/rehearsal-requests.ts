import { RequestFailure } from "#core/errors/request-failure.ts";
import { OwnershipSchema, RehearsalService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import { type RehearsalParts, Rehearsals } from "./rehearsals.ts";

/** Answers the requests that start and end a rehearsal, and watches its binding. */
export function serveRehearsals({ bus, log }: ServiceContext, parts: RehearsalParts): void {
  const rehearsals = new Rehearsals(bus, parts);
  const { method } = RehearsalService;
  bus.respond(method.getRehearsal, () => rehearsals.describe());
  bus.respond(method.startRehearsal, (asked, deadline) => rehearsals.start(asked, deadline));
  bus.respond(method.endRehearsal, ({ id }, deadline) => rehearsals.end(id, deadline));
  const logFault = (error: unknown): void => {
    if (!(error instanceof RequestFailure)) log.error({ err: error }, "A rehearsal could not be ended.");
  };
  bus.subscribeLatest(OwnershipSchema, ({ bindings }) => void rehearsals.review(bindings).catch(logFault));
  parts.library.onChange((id) => void rehearsals.reviewShow(id).catch(logFault));
}
