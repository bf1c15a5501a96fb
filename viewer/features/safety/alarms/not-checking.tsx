import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { openSafety } from "../tabs.ts";
import { strings } from "./strings.ts";

/** In the top bar for as long as no alarm can be raised. With no connection, the banner says that instead. */
export function NotChecking(): JSX.Element | null {
  const session = useSession();
  if (!session.link.isSafetySilent.value) return null;
  return (
    <Button
      label={strings().silent}
      class="not-checking"
      aria-live="assertive"
      onClick={() => openSafety(session, "live")}
    />
  );
}
