import { nowMs } from "#core/time/clock.ts";
import { FilePort } from "#runtime/service/file-port.ts";
import type { StartService } from "#runtime/service/service.ts";
import { lockFolder } from "#runtime/storage/folder-lock.ts";
import { serveBaking } from "./bake/bake-requests.ts";
import { serveChecks } from "./check/check-requests.ts";
import { publishComparedLimits } from "./check/compared-limits.ts";
import { ShowLimits } from "./check/show-limits.ts";
import { CurveShelf } from "./curve-shelf/curve-shelf.ts";
import { serveEditing } from "./curve-shelf/editing-requests.ts";
import { serveNamesAndAudio } from "./curve-shelf/side-requests.ts";
import { serveImporting } from "./import/import-requests.ts";
import { Jobs } from "./jobs.ts";
import { Library } from "./library.ts";
import { serveLibrary } from "./library-requests.ts";
import { keepPlans } from "./plans/plan-keeper.ts";
import { serveRecordingPlans, serveSlots } from "./plans/plan-requests.ts";
import { Plans } from "./plans/plans.ts";
import { serveRecording } from "./recording/recording-requests.ts";
import { RecordingShelf } from "./recording/recording-shelf.ts";
import { serveRehearsals } from "./rehearsal/rehearsal-requests.ts";
import { serveRoutes } from "./routes/route-requests.ts";
import { ShowNotes } from "./show-notes.ts";
import { Takes } from "./takes/takes.ts";
import { serveShowControl } from "./timecode/show-control.ts";
import { TimecodeSource } from "./timecode/timecode-source.ts";
import { bringBack } from "./transport/comeback.ts";
import { Transport } from "./transport/transport.ts";
import { serveTransport } from "./transport/transport-requests.ts";

export const start: StartService = async (context) => {
  await lockFolder(context.data.path);
  const jobs = new Jobs();
  const files = new FilePort(context, "sequencer");
  const curves = await CurveShelf.open(context, jobs);
  const recordings = await RecordingShelf.open(context);
  const library = new Library([curves, recordings]);
  const notes = await ShowNotes.open(context.data, library);
  const limits = await ShowLimits.open(context, { library, curves, recordings, notes });
  const plans = new Plans(context, { library, curves, recordings, notes });
  const timecode = new TimecodeSource(nowMs);
  const closeTimecode = await serveShowControl(context, timecode);
  const transport = new Transport(context, library, plans, timecode);
  keepPlans(recordings, transport);
  const takes = new Takes(context, transport, curves);
  const checkpoint = await bringBack(context, transport, async (id) => (library.has(id) ? undefined : recordings.read));

  serveLibrary(context, { library, transport, limits, notes, jobs, files });
  serveEditing(files, library, curves);
  serveNamesAndAudio(files, library, curves);
  serveImporting(context.data, { curves, recordings, jobs, files });
  serveRecording(context.bus, recordings);
  serveBaking({ library, limits, notes, curves, recordings, jobs, files });
  serveRoutes(context.bus, { curves, files });
  serveChecks(context, { library, limits, notes, curves, recordings, jobs, files });
  serveSlots(context.bus, { library, plans, transport, files });
  serveRecordingPlans({ library, plans, transport, files });
  serveTransport(context, transport);
  serveRehearsals(context, { library, recordings, transport });
  publishComparedLimits(context, limits, transport);
  await files.listen();

  return {
    async stop() {
      files.close();
      await closeTimecode();
      await Promise.all([checkpoint.close(), takes.close()]);
      await Promise.all([transport.close(), library.close()]);
    },
  };
};
