import { nowMs } from "#core/time/clock.ts";
import { FilePort } from "#runtime/service/file-port.ts";
import type { StartService } from "#runtime/service/service.ts";
import { lockFolder } from "#runtime/storage/folder-lock.ts";
import { serveBaking } from "./baking/bake-requests.ts";
import { serveChecks } from "./checks/check-requests.ts";
import { CurveStore } from "./curve-store/curve-store.ts";
import { serveNamesAndAudio } from "./editing/audio-requests.ts";
import { serveEditing } from "./editing/editing-requests.ts";
import { serveExport } from "./export/export-requests.ts";
import { serveFlightPaths } from "./flight-paths/flight-path-requests.ts";
import { serveImporting } from "./import/import-requests.ts";
import { Jobs } from "./jobs/jobs.ts";
import { Library } from "./library/library.ts";
import { serveLibrary } from "./library/library-requests.ts";
import { SettingsStore } from "./library/settings-store.ts";
import { serveLimits } from "./limits/limits-requests.ts";
import { ShowLimits } from "./limits/show-limits.ts";
import { serveRecordingPlans } from "./plans/plan-requests.ts";
import { Plans } from "./plans/plans.ts";
import { serveRecording } from "./recordings/recording-requests.ts";
import { RecordingStore } from "./recordings/recording-store.ts";
import { serveRehearsals } from "./rehearsal/rehearsal-requests.ts";
import { serveSlots } from "./slots/slot-requests.ts";
import { Takes } from "./takes/takes.ts";
import { serveShowControl } from "./timecode/show-control.ts";
import { TimecodeSource } from "./timecode/timecode-source.ts";
import { publishComparedLimits } from "./transport/compared-limits.ts";
import { recoverTransport } from "./transport/crash-recovery.ts";
import { recordPlanMarks } from "./transport/record-plan-marks.ts";
import { Transport } from "./transport/transport.ts";
import { serveTransport } from "./transport/transport-requests.ts";

export const start: StartService = async (context) => {
  await lockFolder(context.data.path);
  const jobs = new Jobs();
  const files = new FilePort(context, "sequencer");
  const curves = await CurveStore.open(context);
  const recordings = await RecordingStore.open(context);
  const library = new Library([curves, recordings]);
  const settings = await SettingsStore.open(context.data, library);
  const limits = await ShowLimits.open(context, { library, curves, recordings, settings });
  const plans = new Plans(context, { library, curves, recordings, settings });
  const timecode = new TimecodeSource(nowMs);
  const closeTimecode = await serveShowControl(context, timecode);
  const transport = new Transport(context, library, plans, timecode);
  recordPlanMarks(recordings, transport);
  const takes = new Takes(context, transport, curves);
  const checkpoint = await recoverTransport(context, transport, async (id) =>
    library.has(id) ? undefined : recordings.read,
  );

  const parts = { library, curves, recordings, settings, limits, plans, transport, jobs, files };
  serveLibrary(context, { ...parts, whileUnloaded: transport.withoutShow.bind(transport) });
  serveEditing(parts);
  serveNamesAndAudio(files, library, curves);
  serveImporting(context.data, parts);
  serveExport(parts);
  serveRecording(context.bus, recordings);
  serveBaking(parts);
  serveFlightPaths(context.bus, parts);
  serveLimits(parts);
  serveChecks(context, parts);
  serveSlots(context.bus, parts);
  serveRecordingPlans(parts);
  serveTransport(context, transport);
  serveRehearsals(context, parts);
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
