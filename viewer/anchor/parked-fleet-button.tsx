import type { JSX } from "preact";
import { CommandButton } from "../shell/command.tsx";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";

export function ParkedFleetButton({ look }: { look: "raised" | "primary" }): JSX.Element {
  const { stage } = useStation().link;
  return (
    <CommandButton
      look={look}
      label={strings().fromParkedFleet}
      needs="settings"
      run={() => stage.anchorFromParkedFleet()}
    />
  );
}
