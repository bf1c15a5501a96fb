import type { JSX } from "preact";
import { openSafety } from "../safety/place.ts";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";

/** In the top bar for as long as no alarm can be raised. With no connection, the banner says that instead. */
export function NotChecking(): JSX.Element | null {
  const station = useStation();
  if (!station.link.isSafetySilent.value) return null;
  return (
    <button type="button" class="not-checking" aria-live="assertive" onClick={() => openSafety(station, "live")}>
      {strings().silent}
    </button>
  );
}
