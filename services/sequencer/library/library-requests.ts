import { create } from "@bufbuild/protobuf";
import { parseRequest } from "#contract/api/parse-request.ts";
import { type ShowChange, showChange } from "#contract/api/show-schemas.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { placementFromWire } from "#contract/wire/shows-from-wire.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Pacer, SYSTEM_TIMERS } from "#core/time/pacer.ts";
import { CueSchema, LibraryService, ShowKind, ShowListSchema, type UpdateShowRequest } from "#proto";
import type { Deadline } from "#runtime/bus/deadline.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { Library } from "./library.ts";
import { checkRevision } from "./refusals.ts";
import { Sampler } from "./sampler.ts";

const MAX_LISTS_PER_SECOND = 10;

interface Parts {
  library: Library;
  /** Runs `remove` with the show unloaded from the transport. Throws a 409 if it is on stage. */
  whileUnloaded(id: string, deadline: Deadline, remove: () => Promise<void>): Promise<void>;
  jobs: Jobs;
}

/** Publishes the library, and answers the requests that apply to shows of every kind. */
export function serveLibrary({ bus, peers, every }: ServiceContext, { library, whileUnloaded, jobs }: Parts): void {
  const list = () => ({ shows: library.list(), jobs: jobs.list() });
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
    const { store, summary } = library.find(id);
    if (summary.kind === ShowKind.RECORDING && Object.values(staging).some((value) => value !== undefined)) {
      throw new RequestFailure(409, recorderMessages.recordingCannotBePlaced({ name: summary.name }));
    }
    const sorted = change.cues?.toSorted((a, b) => a.timeS - b.timeS).map((cue) => create(CueSchema, cue));
    return store.update(id, { ...change, cues: sorted }, ifRevision, deadline);
  });
  bus.respond(method.deleteShow, async ({ id, ifRevision }, deadline) => {
    const { store, summary } = library.find(id);
    checkRevision(summary, ifRevision);
    await sampler.forget(id);
    await whileUnloaded(id, deadline, () => store.remove(id, ifRevision));
    return summary;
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
