import { json } from "node:stream/consumers";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { type KeyEditResult, keyEdit, keyEditUndo, type SectionRows } from "#contract/api/editing-schemas.ts";
import { AUDIO_LIMIT_BYTES, audioOptions, tooLargeFile } from "#contract/api/import-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { trackLabelOf } from "#formats/show-document/section-document.ts";
import { sectionDocumentOf } from "#model/curves/keys.ts";
import { keyCountOf, keyRangeOf, sectionsIn } from "#model/curves/pack-block.ts";
import type { CurveShow, Section } from "#model/curves/section-pack.ts";
import type { FileAnswer, FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import type { RevisedShow } from "../curve-store/curve-store.ts";
import { readAudio } from "../curve-store/folder-files.ts";
import type { ShowFolder } from "../curve-store/show-folder.ts";
import { jsonChunks, yielding } from "../curve-store/yielding-streams.ts";
import * as edits from "../editing/edits.ts";
import { applyKeyEdit, checkKeyEdit, undoKeyEdit } from "../editing/key-edits.ts";
import type { EditBodyKind } from "../editing/parse-body.ts";
import { type Retiming, retimedStaging, retimingBack, retimingBy } from "../editing/retime-staging.ts";
import type { Rewritten } from "../editing/rewrite-curves.ts";
import { readEdit, storeDocument } from "../editing/uploads.ts";
import { checkRevision } from "../library/refusals.ts";
import { etagHeader, idIn, numberIn, type Parts, summaryAnswer } from "./parts.ts";

/** Sorting their times takes about a millisecond. */
const KEYS_PER_YIELD = 10_000;
const MAX_KEY_TIMES = 128;

/** The show, track and drone that a request addresses. Only those in its path are set. */
interface Target {
  id: string;
  ifRevision: number | undefined;
  track: number;
  droneId: number;
}

type Read = (show: CurveShow, target: Target, query: URLSearchParams, stored: RevisedShow) => object;
type Change = (show: CurveShow) => CurveShow;
type PrepareEdit = (target: Target, upload: FileRequest) => Change | Promise<Change>;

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

  const reader = (name: string, read: Read): void =>
    files.handle(name, async (request) => {
      const target = targetOf(request);
      const stored = await curves.revisionOf(target.id);
      const { show, revision } = stored;
      const answer = { revision, ...(await read(show, target, request.query, stored)) };
      return { headers: etagHeader(revision), body: yielding(jsonChunks(answer)) };
    });

  /** Reads the body before taking the show's lock, so that a slow upload blocks nobody. */
  const editor = (name: string, status: number, prepare: PrepareEdit): void =>
    files.handle(name, async (request) => {
      const target = targetOf(request);
      const change = await prepare(target, request);
      return summaryAnswer(status, await curves.edit(target.id, target.ifRevision, change));
    });

  const readSections = async (upload: FileRequest, expected: EditBodyKind) => {
    const body = await readEdit(upload, expected);
    return { ...body, sections: body.blocks.flatMap(sectionsIn) };
  };
  const labelOf = async ({ id, track }: Target): Promise<CodedMessage> =>
    trackLabelOf(track, edits.trackAt(await curves.showOf(id), track).name);

  files.handle("create-show", async (request) => {
    const bytes = numberIn(request.query, "bytes");
    const summary = await jobs.run("create", "", (report) =>
      curves.addWritten((path) => storeDocument(request, path, (received) => bytes && report(received / bytes))),
    );
    return summaryAnswer(201, summary);
  });

  reader("list-tracks", ({ tracks }, _target, _query, { idShift, editedRevision }) => ({
    ...(editedRevision !== undefined && { editedRevision }),
    ...(idShift !== 0 && { idShift }),
    tracks: tracks.map(({ name, sections }) => ({ name, droneIds: sections.map(({ droneId }) => droneId) })),
  }));
  reader("list-sections", (show, { track }, query) => {
    const offset = numberIn(query, "offset") ?? 0;
    return pageOf(edits.trackAt(show, track).sections, offset, offset + (numberIn(query, "limit") ?? 0));
  });
  reader("get-section", (show, { track, droneId }) => sectionDocumentOf(edits.sectionAt(show, track, droneId)));

  editor("add-track", 201, async (_, upload) => {
    const trackLabel = libraryMessages.newTrackLabel();
    const { name = "", index, sections } = await readSections(upload, { kind: "newTrack", trackLabel });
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

  files.handle("edit-keys", async (request) => {
    const { id, ifRevision } = targetOf(request);
    const edit = parseRequest(keyEdit, await json(request.body));
    checkKeyEdit(edit);
    return curves.editFolder(id, ifRevision, async (folder, show) =>
      saveRewritten(folder, await applyKeyEdit(show, edit, request.signal), await retimingBy(folder, show, edit)),
    );
  });
  files.handle("undo-key-edit", async (request) => {
    const { id, ifRevision } = targetOf(request);
    const { revision, overwrite = false } = parseRequest(keyEditUndo, await json(request.body));
    return curves.editFolder(id, ifRevision, async (folder, show) => {
      const difference = await folder.differenceOf(revision);
      const rewritten = await undoKeyEdit(show, difference, overwrite, request.signal);
      return saveRewritten(folder, rewritten, await retimingBack(folder, revision), revision);
    });
  });
}

async function saveRewritten(
  folder: ShowFolder,
  rewritten: Rewritten,
  retiming: Retiming,
  undone?: number,
): Promise<FileAnswer> {
  const { show, difference, keyCount, droneCount } = rewritten;
  await folder.saveUndoably(show, difference, await retimedStaging(folder, retiming), undone);
  const { revision } = folder.summary;
  return { headers: etagHeader(revision), json: { revision, keyCount, droneCount } satisfies KeyEditResult };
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

/** Answers the requests for a show's drone names and audio. */
export function serveNamesAndAudio({ library, curves, files }: Parts): void {
  const targetOf = ({ query }: FileRequest): { id: string; ifRevision: number | undefined } => {
    const { summary } = library.find(idIn(query));
    if (!curves.summary(summary.id)) {
      throw new RequestFailure(409, recorderMessages.recordingTakesNoAudio({ name: summary.name }));
    }
    const ifRevision = numberIn(query, "ifRevision");
    checkRevision(summary, ifRevision);
    return { id: summary.id, ifRevision };
  };

  files.handle("list-names", async ({ query }) => {
    const { id } = library.find(idIn(query)).summary;
    return { body: yielding(jsonChunks({ names: curves.summary(id) ? await curves.namesOf(id) : [] })) };
  });

  files.handle("get-audio", async (request) => {
    const { info, body } = await curves.openAudio(targetOf(request).id);
    return { headers: { "content-type": info.contentType, etag: `"${info.checksum}"` }, body };
  });

  files.handle("set-audio", async (request) => {
    const { id, ifRevision } = targetOf(request);
    const { filename = "audio", offsetS = 0 } = parseRequest(audioOptions, Object.fromEntries(request.query));
    const chunks = limitedBody(request.body, AUDIO_LIMIT_BYTES, tooLargeFile("audio"));
    const audio = await readAudio(chunks, { filename, offsetS });
    if (!audio) throw new RequestFailure(400, libraryMessages.audioKindUnknown());
    return summaryAnswer(200, await curves.setAudio(id, audio, ifRevision));
  });

  files.handle("remove-audio", async (request) => {
    const { id, ifRevision } = targetOf(request);
    return summaryAnswer(200, await curves.setAudio(id, undefined, ifRevision));
  });
}

/** What the timeline draws of a section. */
function rowOf(section: Section): SectionRows["sections"][number] {
  const all = section.pack.timesS.slice(...keyRangeOf(section)).sort();
  let distinct = 0;
  for (const timeS of all) if (distinct === 0 || timeS !== all[distinct - 1]) all[distinct++] = timeS;
  const length = Math.min(distinct, MAX_KEY_TIMES);
  const stride = (distinct - 1) / Math.max(length - 1, 1);
  const keyTimesS = Array.from({ length }, (_, i) => all[Math.round(i * stride)]);
  return { droneId: section.droneId, isRecording: section.isRecording, keyCount: all.length, keyTimesS };
}
