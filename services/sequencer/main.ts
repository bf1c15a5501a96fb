import { nowMs } from "#core/time/clock.ts";
import { FilePort } from "#runtime/service/file-port.ts";
import type { StartService } from "#runtime/service/service.ts";
import type { Predecessors } from "./checkpoints/predecessors.ts";
import { Checks } from "./checks/checks.ts";
import { SiteTerrain } from "./checks/site-terrain.ts";
import { CurveStore } from "./curve-store/curve-store.ts";
import { StagingStore } from "./curve-store/staging-store.ts";
import { DmxTakes } from "./dmx/dmx-takes.ts";
import { Importer } from "./import/importer.ts";
import { Jobs } from "./jobs/jobs.ts";
import { Library } from "./library/library.ts";
import { SettingsStore } from "./library/settings-store.ts";
import { ShowLimits } from "./limits/show-limits.ts";
import { LogbookKeeper } from "./logbook/logbook-keeper.ts";
import { Permits } from "./permit/permits.ts";
import { Plans } from "./plans/plans.ts";
import { RecordingStore } from "./recordings/recording-store.ts";
import { serveAttachedLogs } from "./requests/attached-logs.ts";
import { serveCameras } from "./requests/cameras.ts";
import { serveChecks, serveLimits } from "./requests/checks.ts";
import { serveDemoShow } from "./requests/demo-show.ts";
import { serveDirector } from "./requests/director.ts";
import { serveDmxTakes, serveStoredDmx } from "./requests/dmx-take.ts";
import { serveEditing, serveNamesAndAudio } from "./requests/editing.ts";
import { serveFleetFit } from "./requests/fleet-fit.ts";
import { serveLibrary } from "./requests/library.ts";
import { serveLogbook } from "./requests/logbook.ts";
import { serveBaking, serveFlightPaths, serveImporting } from "./requests/new-shows.ts";
import { servePermits } from "./requests/permit.ts";
import { serveRecordingPlans, serveSlots } from "./requests/plans.ts";
import { servePyro } from "./requests/pyro.ts";
import { serveRecordingParts } from "./requests/recording-parts.ts";
import { serveReview } from "./requests/review.ts";
import { publishComparedLimits, serveRehearsals, serveTransport } from "./requests/transport.ts";
import { ReviewIndexes } from "./review/review-indexes.ts";
import { Takes } from "./takes/takes.ts";
import { serveShowControl } from "./timecode/show-control.ts";
import { serveTimecodeFeeds } from "./timecode/timecode-feeds.ts";
import { TimecodeSource } from "./timecode/timecode-source.ts";
import { recoverTransport } from "./transport/crash-recovery.ts";
import { recordCues } from "./transport/cue-events.ts";
import { recordPlanMarks } from "./transport/plan-mark-tracker.ts";
import { markSimulatedPlayback } from "./transport/simulated-playback.ts";
import { Transport } from "./transport/transport.ts";

export const start: StartService<Predecessors> = async (context, predecessors) => {
  const jobs = new Jobs();
  const files = new FilePort(context, "sequencer");
  const curves = await CurveStore.open(context);
  const recordings = await RecordingStore.open({ ...context, predecessors });
  const library = new Library([curves, recordings]);
  const settings = await SettingsStore.open(context.data, library);
  const limits = await ShowLimits.open(context, { library, curves, recordings, settings });
  const plans = new Plans(context, { library, curves, recordings, settings });
  const reviews = new ReviewIndexes(context, recordings, jobs);
  const logbook = new LogbookKeeper(context, recordings, reviews);
  const timecode = new TimecodeSource(nowMs);
  const closeTimecode = await serveShowControl(context, timecode);
  await serveTimecodeFeeds(context, timecode);
  const transport = new Transport(context, library, plans, timecode);
  recordPlanMarks(recordings, transport);
  recordCues(recordings.monitor.flight, transport, library);
  markSimulatedPlayback(recordings.monitor, transport, library);
  const takes = new Takes(context, transport, curves);
  const checkpoint = await recoverTransport({ ...context, predecessors }, transport, async (id) =>
    library.has(id) ? undefined : recordings.untilListed(id),
  );

  const importer = new Importer({ data: context.data, curves, jobs });
  const stores = { library, curves, recordings, settings, staging: new StagingStore(library, curves) };
  const checking = { terrain: new SiteTerrain(context.bus), checks: new Checks({ ...stores, limits, jobs }) };
  const parts = { ...context, ...stores, ...checking, importer, limits, plans, logbook, transport, jobs, files };
  const permits = new Permits(parts, serveChecks(parts));
  const dmxTakes = new DmxTakes(parts);
  serveLibrary(parts, permits);
  serveRecordingParts(parts);
  serveEditing(parts);
  serveNamesAndAudio(parts);
  servePyro(parts);
  serveCameras(parts);
  serveDmxTakes(parts, dmxTakes);
  serveStoredDmx(parts, dmxTakes.stored);
  serveDirector(parts);
  serveImporting(parts);
  serveBaking(parts, dmxTakes);
  serveFlightPaths(parts);
  serveDemoShow(parts);
  serveLimits(parts);
  servePermits(parts, permits);
  serveAttachedLogs(parts);
  serveSlots(parts);
  await serveFleetFit(parts);
  serveRecordingPlans(parts);
  serveReview(parts, reviews);
  serveLogbook(parts);
  serveTransport(parts);
  serveRehearsals(parts);
  publishComparedLimits(parts);
  await files.listen();

  return {
    async handOver() {
      files.close();
      await Promise.all([takes.close(), dmxTakes.close()]);
      await Promise.all([checkpoint.handOver(), recordings.recorders.handOver()]);
    },
    async stop() {
      files.close();
      await closeTimecode();
      await Promise.all([checkpoint.close(), takes.close(), dmxTakes.close(), logbook.close(), reviews.close()]);
      await Promise.all([transport.close(), library.close()]);
    },
  };
};
