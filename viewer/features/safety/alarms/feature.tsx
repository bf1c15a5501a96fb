import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { offenderLayers } from "./offender-layers.ts";
import { sirenOf } from "./siren.ts";
import { SoundBlocked } from "./sound-switch.tsx";
import { strings } from "./strings.ts";

export const alarms: Feature = ({ session, scene }) => ({
  layers: offenderLayers(scene),
  slots: { topBar: [NotChecking, SoundBlocked] },
  // The siren sounds whether or not the top bar is shown.
  start: () => void sirenOf(session),
});

/** In the top bar for as long as no alarm can be raised. With no connection, the banner says that instead. */
function NotChecking(): JSX.Element | null {
  const session = useSession();
  if (!session.link.isSafetySilent.value) return null;
  return (
    <Button
      label={strings().silent}
      class="not-checking"
      aria-live="assertive"
      onClick={() => session.layout.show("safety")}
    />
  );
}
