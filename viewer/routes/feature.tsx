import "./routes.css";
import type { Feature } from "../shell/feature.ts";
import { chosenTrack } from "./chosen-track.ts";
import { RouteDialog } from "./route-dialog.tsx";

export const routes: Feature = {
  Fixture: () => (chosenTrack.value ? <RouteDialog key={chosenTrack.value.key} file={chosenTrack.value.file} /> : null),
};
