import { create } from "@bufbuild/protobuf";
import { exportOptions } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { type ShowChange, showChange } from "#contract/api/show-schemas.ts";
import { placementFromWire } from "#contract/api/shows-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Pacer, SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { LEFT_OUT_HEADER, leftOutOf } from "#formats/export/left-out.ts";
import { CueSchema, LibraryService, ShowKind, ShowListSchema, type UpdateShowRequest } from "#proto";
import type { FilePort } from "#runtime/service/file-port.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { attachmentHeader } from "./attachment.ts";
import type { ShowLimits } from "./check/show-limits.ts";
import { idIn } from "./file-requests.ts";
import type { Jobs } from "./jobs.ts";
import type { Library } from "./library.ts";
import { Sampler } from "./sampler.ts";
import { checkRevision } from "./shelf.ts";
import type { ShowNotes } from "./show-notes.ts";
import type { Transport } from "./transport/transport.ts";

const MAX_LISTS_PER_SECOND = 10;

interface Parts {
  library: Library;
  transport: Transport;
  limits: ShowLimits;
  notes: ShowNotes;
  jobs: Jobs;
  files: FilePort;
}

/** Publishes the library, and answers the requests that hold for shows of every kind. */
export function serveLibrary(
  { bus, peers, every }: ServiceContext,
  { library, transport, limits, notes, jobs, files }: Parts,
): void {
  const list = (): { shows: ReturnType<Library["list"]>; jobs: ReturnType<Jobs["list"]> } => ({
    shows: library.list(),
    jobs: jobs.list(),
  });
  const pacer = new Pacer(MAX_LISTS_PER_SECOND, SYSTEM_TIMERS, () => bus.publish(ShowListSchema, list()));
  const announce = (): void => pacer.request();
  library.onChange(announce);
  jobs.onChange = announce;
  peers.onNewcomer(announce);
  every(HEARTBEAT_MS, announce);

  const sampler = new Sampler(library);
  every(HEARTBEAT_MS, () => sampler.closeIfIdle());

  const { method } = LibraryService;
  bus.respond(method.listShows, list);
  bus.respond(method.getShow, ({ id }) => library.find(id).summary);
  bus.respond(method.sampleShow, (request) => sampler.sample(request));
  bus.respond(method.getShowDrones, ({ id }) => sampler.dronesOf(id));
  bus.respond(method.updateShow, ({ show: { id = "", ifRevision } = {}, name, cues, ...rest }, deadline) => {
    const staging = { firstId: rest.firstId, audioOffsetS: rest.audioOffsetS, placement: placementChangeOf(rest) };
    const change = parseRequest(showChange, { name, cues: cues?.cues, ...staging });
    const { shelf, summary } = library.find(id);
    if (summary.kind === ShowKind.RECORDING && Object.values(staging).some((value) => value !== undefined)) {
      throw new RequestFailure(
        409,
        `"${summary.name}" is a recording, which cannot be placed, renumbered or given audio. Bake it first.`,
      );
    }
    const sorted = change.cues?.toSorted((a, b) => a.timeS - b.timeS).map((cue) => create(CueSchema, cue));
    return shelf.update(id, { ...change, cues: sorted }, ifRevision, deadline);
  });
  bus.respond(method.deleteShow, async ({ id, ifRevision }, deadline) => {
    const { shelf, summary } = library.find(id);
    checkRevision(summary, ifRevision);
    await sampler.forget(id);
    await transport.withoutShow(id, deadline, () => shelf.remove(id, ifRevision));
    return summary;
  });

  files.handle("export", async ({ query, signal }) => {
    const { shelf, summary } = library.find(idIn(query));
    const { rateHz } = parseRequest(exportOptions.pick({ rateHz: true }), Object.fromEntries(query));
    const options = { rateHz, own: { ...(await limits.ownOf(summary.id)), ...(await notes.forCopyOf(summary)) } };
    const { contentType, extension, body } = await shelf.export(summary.id, query.get("format") ?? "", signal, options);
    const headers = { "content-type": contentType, "content-disposition": attachmentHeader(summary.name, extension) };
    const leftOut = leftOutOf(query.get("format") ?? "").join(", ");
    return { headers: { ...headers, ...(leftOut && { [LEFT_OUT_HEADER]: leftOut }) }, body };
  });
}

function placementChangeOf({
  placement,
  clearOrigin,
}: Pick<UpdateShowRequest, "placement" | "clearOrigin">): ShowChange["placement"] {
  if (!placement && !clearOrigin) return undefined;
  const { offsetCm, origin } = placementFromWire(placement);
  return {
    offsetCm: placement?.offsetCm && offsetCm,
    bearingDeg: placement?.bearingDeg,
    origin: clearOrigin ? null : (origin ?? undefined),
  };
}
