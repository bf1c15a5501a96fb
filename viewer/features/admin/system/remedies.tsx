import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { type Session, useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

/** The state service keeps the list, so it cannot retire itself, and cannot be reached without NATS. */
const INDISPENSABLE = ["state", "NATS"];

/** Opens the settings with a new row for a Skybrush Server. */
export async function offerServer(session: Session, host: string): Promise<void> {
  const { systemFormOf } = await import("./form.ts");
  await systemFormOf(session).offerServer(host);
  session.layout.show("system");
}

/** Opens the settings at health's thresholds, the first of which is the cell count. */
export async function showThresholds(session: Session): Promise<void> {
  const { systemFormOf } = await import("./form.ts");
  systemFormOf(session).wanted.value = "batteryCells";
  session.layout.show("system");
}

export function ReasonRemedies({ code }: { code: string }): JSX.Element | null {
  const session = useSession();
  if (code !== "cellsUnknown") return null;
  return (
    <CommandButton look="raised" label={strings().setCells} needs="patchConfig" run={() => showThresholds(session)} />
  );
}

export function SystemRemedies({ problem: { code, params } }: { problem: Problem }): JSX.Element | null {
  const session = useSession();
  const { stage } = session.link;
  const takePorts = async (): Promise<unknown> => {
    const { udpPort, mavlinkPorts } = await stage.getConfig();
    return stage.patchConfig({ udpPort, mavlinkPorts });
  };
  if (code === "serviceDown") return <RetireButtons services={params.services} />;
  if (code === "standbyLost") {
    const { doWithout, doWithoutQuestion, doWithoutConsequence } = strings();
    const confirm = { question: doWithoutQuestion(params.services), consequence: doWithoutConsequence };
    const run = async (): Promise<void> => {
      for (const name of params.services.split(", ")) await stage.retireService(`${name}-standby`);
    };
    return <CommandButton look="raised" label={doWithout} needs="retireService" confirm={confirm} run={run} />;
  }
  if (code === "groundStationOnly") {
    const run = (): Promise<void> => offerServer(session, params.address);
    return <CommandButton look="raised" label={strings().addServer} needs="patchConfig" run={run} />;
  }
  if (code.startsWith("skybrush")) {
    return <Button class="raised" label={strings().serverSettings} onClick={() => session.layout.show("system")} />;
  }
  if (code !== "notListening" || params.reason !== "EADDRINUSE") return null;
  return <CommandButton look="raised" label={strings().takePort} needs="patchConfig" run={takePorts} />;
}

function RetireButtons({ services }: { services: string }): JSX.Element {
  const { stage } = useSession().link;
  const text = strings();
  const names = services.split(", ").filter((name) => !INDISPENSABLE.includes(name));
  return (
    <>
      {names.map((name) => (
        <CommandButton
          key={name}
          look="raised"
          label={text.retire(name)}
          needs="retireService"
          confirm={{ question: text.retireQuestion(name), consequence: text.retireConsequence }}
          run={() => stage.retireService(name)}
        />
      ))}
    </>
  );
}
