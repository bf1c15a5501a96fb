import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { openGpsLog } from "../import/chosen-gps-log.ts";
import { strings } from "./strings.ts";

export function GpsLogButton(): JSX.Element {
  const session = useSession();
  return <FileButton label={strings().open} hint={strings().formats} onPick={([file]) => openGpsLog(session, file)} />;
}
