import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { strings } from "./strings.ts";

interface Props {
  endpoint: "anchorFromFirstDrone" | "anchorFromParkedFleet";
  look: "raised" | "primary";
}

export function AnchorButton({ endpoint, look }: Props): JSX.Element {
  const { stage } = useSession().link;
  return <CommandButton look={look} label={strings()[endpoint]} needs={endpoint} run={() => stage[endpoint]()} />;
}

export function AnchorRemedies({ problem: { code, params } }: { problem: Problem }): JSX.Element | null {
  const { stage } = useSession().link;
  const text = strings();
  const lower = async (): Promise<unknown> => {
    const { latitude, longitude } = await stage.getAnchor();
    return stage.setAnchor({ latitude, longitude, altitudeM: Number(params.groundAltitudeM) });
  };
  if (code === "parkedOffGround") return <AnchorButton endpoint="anchorFromParkedFleet" look="primary" />;
  if (code === "anchorFar") return <AnchorButton endpoint="anchorFromFirstDrone" look="primary" />;
  if (code !== "anchorAirborne") return null;
  return (
    <CommandButton look="primary" label={text.lowerAnchor(params.groundAltitudeM)} needs="setAnchor" run={lower} />
  );
}
