import "./flight-paths.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { chosenGpsLogOf, openGpsLog } from "../import/chosen-gps-log.ts";
import { FlightPathDialog } from "./flight-path-dialog.tsx";
import { strings } from "./strings.ts";

export const flightPaths: Feature = () => ({ slots: { page: [Dialog] } });

function Dialog(): JSX.Element | null {
  const chosen = chosenGpsLogOf(useSession()).value;
  return chosen ? <FlightPathDialog key={chosen.key} file={chosen.file} /> : null;
}

export function GpsLogButton(): JSX.Element {
  const session = useSession();
  return <FileButton label={strings().open} hint={strings().formats} onPick={([file]) => openGpsLog(session, file)} />;
}
