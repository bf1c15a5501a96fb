import "./flight-paths.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { chosenGpsLogOf } from "../import/chosen-gps-log.ts";

const FlightPathDialog = lazy(async () => (await import("./flight-path-dialog.tsx")).FlightPathDialog);

export const flightPaths: Feature = () => ({ slots: { page: [Dialog] } });

function Dialog(): JSX.Element | null {
  const chosen = chosenGpsLogOf(useSession()).value;
  return chosen ? <FlightPathDialog key={chosen.key} file={chosen.file} /> : null;
}
