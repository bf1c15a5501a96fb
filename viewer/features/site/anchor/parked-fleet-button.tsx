import type { JSX } from "preact";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { strings } from "./strings.ts";

export function ParkedFleetButton({ look }: { look: "raised" | "primary" }): JSX.Element {
  const { stage } = useSession().link;
  return (
    <CommandButton
      look={look}
      label={strings().fromParkedFleet}
      needs="anchorFromParkedFleet"
      run={() => stage.anchorFromParkedFleet()}
    />
  );
}
