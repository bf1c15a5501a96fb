import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { ParkedFleetButton } from "./parked-fleet-button.tsx";
import { strings } from "./strings.ts";

export function AnchorRemedies({ problem: { code, params } }: { problem: Problem }): JSX.Element | null {
  const { stage } = useSession().link;
  const text = strings();
  const lower = async (): Promise<unknown> => {
    const { latitude, longitude } = await stage.getAnchor();
    return stage.setAnchor({ latitude, longitude, altitudeM: Number(params.groundAltitudeM) });
  };
  if (code === "parkedOffGround") return <ParkedFleetButton look="primary" />;
  if (code === "anchorFar")
    return (
      <CommandButton
        look="primary"
        label={text.fromFirstDrone}
        needs="anchorFromFirstDrone"
        run={() => stage.anchorFromFirstDrone()}
      />
    );
  if (code !== "anchorAirborne") return null;
  return (
    <CommandButton look="primary" label={text.lowerAnchor(params.groundAltitudeM)} needs="setAnchor" run={lower} />
  );
}
