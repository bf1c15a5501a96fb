import "./library.css";
import type { Feature } from "#scene/feature.ts";
import { InterruptionQuestion } from "#session/shows/interruption.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { libraryActions } from "./actions.ts";
import { JobNotice } from "./job-notice.tsx";

export const library: Feature = ({ session }) => ({
  panels: {
    shows: lazy(async () => (await import("./shows-panel.tsx")).ShowsPanel),
    recordings: lazy(async () => (await import("./recordings-panel.tsx")).RecordingsPanel),
  },
  slots: { page: [JobNotice, InterruptionQuestion] },
  actions: () => libraryActions(session),
});
