import { json } from "node:stream/consumers";
import { bakeRequest } from "#contract/api/bake-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { codedWarnings, distinctWarnings } from "#contract/messages/warnings.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { sectionsOfPack } from "#model/curves/section-pack.ts";
import type { ShowSummary } from "#proto";
import type { FilePort } from "#runtime/service/file-port.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { idIn, summaryAnswer } from "../library/file-requests.ts";
import type { Library } from "../library/library.ts";
import { refuseWhileRecording } from "../library/refusals.ts";
import type { SettingsStore } from "../library/settings-store.ts";
import type { ShowLimits } from "../limits/show-limits.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { BakeOrder, bakeTask } from "./bake-thread.ts";

const THREAD = new URL("./bake-thread.js", import.meta.url);
const NAME_SUFFIX = " (baked)";

interface Parts {
  library: Library;
  limits: ShowLimits;
  settings: SettingsStore;
  curves: CurveStore;
  recordings: RecordingStore;
  jobs: Jobs;
  files: FilePort;
}

export function serveBaking({ library, limits, settings, curves, recordings, jobs, files }: Parts): void {
  // One at a time: each takes a core, and memory for all its keys.
  const mutex = new Mutex();

  function finishedRecording(id: string): ShowSummary {
    const { store, summary } = library.find(id);
    if (store !== recordings) throw new RequestFailure(409, libraryMessages.bakeNeedsRecording({ name: summary.name }));
    refuseWhileRecording(summary);
    return summary;
  }

  files.handle("bake", async ({ query, body, signal }) => {
    const { name: givenName, ...tolerances } = parseRequest(bakeRequest, await json(body));
    const { id, name: ownName } = finishedRecording(idIn(query));
    const name = givenName ?? ownName.slice(0, SHOW_LIMITS.nameLength - NAME_SUFFIX.length) + NAME_SUFFIX;
    const summary = await jobs.run("bake", name, (onProgress) =>
      mutex.run(async () => {
        // It may have been deleted while this waited.
        const cues = finishedRecording(id).cues.map(({ timeS, name }) => ({ timeS, name }));
        const order: BakeOrder = { path: recordings.pathOf(id), tolerances, limits: await limits.of(id) };
        const { ids, pack, warnings, ...baked } = await runInThread<typeof bakeTask>(THREAD, order, {
          onProgress,
          signal,
        });
        signal.throwIfAborted();
        const sections = sectionsOfPack(pack, ids);
        const flown = finishedRecording(id);
        const kept = { ...(await limits.forBakeOf(id)), ...(await settings.forCopyOf(flown)) };
        const omissions = [...baked.omissions, ...recordings.omissionsOf(id)];
        const show = { name, cues, tracks: [{ name: ownName, sections }], omissions, ...kept };
        return curves.add(show, distinctWarnings([...codedWarnings(flown), ...warnings]));
      }),
    );
    return summaryAnswer(201, summary);
  });
}
