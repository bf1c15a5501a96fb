import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { SectionRows, TrackList } from "#contract/api/editing-schemas.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { trackLabelOf } from "#formats/show-document/section-document.ts";
import { sectionDocumentOf } from "#model/curves/keys.ts";
import { keyCountOf, sectionsIn } from "#model/curves/pack-block.ts";
import type { CurveShow, Section } from "#model/curves/section-pack.ts";
import type { FilePort, FileRequest } from "#runtime/service/file-port.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import { jsonChunks, yielding } from "../curve-store/yielding-streams.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { etagHeader, idIn, numberIn, summaryAnswer } from "../library/file-requests.ts";
import type { Library } from "../library/library.ts";
import * as edits from "./edits.ts";
import type { EditBody, EditBodyKind } from "./parse-body.ts";
import { rowOf } from "./section-rows.ts";
import { readEdit, storeDocument, type Upload } from "./uploads.ts";

/** Sorting their times takes about a millisecond. */
const KEYS_PER_YIELD = 10_000;

/** The show, track and drone that a request addresses. Only those in its path are set. */
interface Target {
  id: string;
  ifRevision: number | undefined;
  track: number;
  droneId: number;
}

interface Parts {
  library: Library;
  curves: CurveStore;
  jobs: Jobs;
  files: FilePort;
}

type Change = (show: CurveShow) => CurveShow;

/** Answers the requests that make, read and edit shows of curves. */
export function serveEditing({ library, curves, jobs, files }: Parts): void {
  const targetOf = ({ query }: FileRequest): Target => {
    const { summary } = library.find(idIn(query));
    if (!curves.summary(summary.id)) {
      throw new RequestFailure(409, recorderMessages.recordingHasNoCurves({ name: summary.name }));
    }
    const ifRevision = numberIn(query, "ifRevision");
    return { id: summary.id, ifRevision, track: Number(query.get("track")), droneId: Number(query.get("droneId")) };
  };

  const reader = (
    name: string,
    read: (show: CurveShow, target: Target, query: URLSearchParams, idShift: number) => object,
  ): void =>
    files.handle(name, async (request) => {
      const target = targetOf(request);
      const { show, revision, idShift } = await curves.revisionOf(target.id);
      const answer = { revision, ...(await read(show, target, request.query, idShift)) };
      return { headers: etagHeader(revision), body: yielding(jsonChunks(answer)) };
    });

  /** Reads the body before taking the show's lock, so that a slow upload blocks nobody. */
  const editor = (
    name: string,
    status: number,
    plan: (target: Target, upload: Upload) => Change | Promise<Change>,
  ): void =>
    files.handle(name, async (request) => {
      const target = targetOf(request);
      const change = await plan(target, uploadOf(request));
      return summaryAnswer(status, await curves.edit(target.id, target.ifRevision, change));
    });

  const readSections = async (upload: Upload, expected: EditBodyKind): Promise<EditBody & { sections: Section[] }> => {
    const body = await readEdit(upload, expected);
    return { ...body, sections: body.blocks.flatMap(sectionsIn) };
  };
  const labelOf = async ({ id, track }: Target): Promise<CodedMessage> =>
    trackLabelOf(track, edits.trackAt(await curves.showOf(id), track).name);

  files.handle("create-show", async (request) => {
    const summary = await jobs.run("create", "", (report) =>
      curves.addWritten((path) => storeDocument(uploadOf(request), path, report)),
    );
    return summaryAnswer(201, summary);
  });

  reader(
    "list-tracks",
    ({ tracks }, _target, _query, idShift): Omit<TrackList, "revision"> => ({
      ...(idShift !== 0 && { idShift }),
      tracks: tracks.map(({ name, sections }) => ({ name, droneIds: sections.map(({ droneId }) => droneId) })),
    }),
  );
  reader("list-sections", (show, { track }, query) => {
    const offset = numberIn(query, "offset") ?? 0;
    return pageOf(edits.trackAt(show, track).sections, offset, offset + (numberIn(query, "limit") ?? 0));
  });
  reader("get-section", (show, { track, droneId }) => sectionDocumentOf(edits.sectionAt(show, track, droneId)));

  editor("add-track", 201, async (_, upload) => {
    const {
      name = "",
      index,
      sections,
    } = await readSections(upload, { kind: "newTrack", trackLabel: libraryMessages.newTrackLabel() });
    return (show) => edits.addTrack(show, { name, sections }, index);
  });
  editor("change-track", 200, async (target, upload) => {
    const { name = "" } = await readEdit(upload, { kind: "trackChange", trackLabel: await labelOf(target) });
    return (show) => edits.changeTrack(show, target.track, { name });
  });
  editor("remove-track", 200, (target) => (show) => edits.removeTrack(show, target.track));
  editor("add-section", 201, async (target, upload) => {
    const { sections } = await readSections(upload, { kind: "newSection", trackLabel: await labelOf(target) });
    return (show) => edits.addSection(show, target.track, sections[0]);
  });
  editor("change-section", 200, async (target, upload) => {
    const { track, droneId } = target;
    const body = await readSections(upload, { kind: "sectionChange", trackLabel: await labelOf(target), droneId });
    return (show) => edits.changeSection(show, track, body.sections[0], body);
  });
  editor("remove-section", 200, (target) => (show) => edits.removeSection(show, target.track, target.droneId));
}

async function pageOf(all: Section[], start: number, end: number): Promise<Omit<SectionRows, "revision">> {
  const sections: SectionRows["sections"] = [];
  let keys = 0;
  for (const section of all.slice(start, end)) {
    sections.push(rowOf(section));
    keys += keyCountOf(section) + 1;
    if (keys < KEYS_PER_YIELD) continue;
    keys = 0;
    await yieldToEventLoop();
  }
  return { total: all.length, sections };
}

function uploadOf({ body, query, signal }: FileRequest): Upload {
  return { body, bytes: numberIn(query, "bytes"), signal };
}
