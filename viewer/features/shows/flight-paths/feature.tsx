import "./flight-paths.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { chosenGpsLogOf } from "../import/chosen-gps-log.ts";
import { FlightPathDialog } from "./flight-path-dialog.tsx";

export const flightPaths: Feature = () => ({ slots: { page: [Dialog] } });

function Dialog(): JSX.Element | null {
  const chosen = chosenGpsLogOf(useSession()).value;
  return chosen ? <FlightPathDialog key={chosen.key} file={chosen.file} /> : null;
}
