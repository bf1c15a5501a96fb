import "./flight-paths.css";
import type { Feature } from "#scene/feature.ts";
import { chosenTrack } from "../import/chosen-gps-log.ts";
import { RouteDialog } from "./flight-path-dialog.tsx";

export const routes: Feature = () => ({
  slots: {
    page: [
      () => (chosenTrack.value ? <RouteDialog key={chosenTrack.value.key} file={chosenTrack.value.file} /> : null),
    ],
  },
});
