import type { JSX } from "preact";
import type { Problem } from "#client/index.ts";
import { ParkedFleetButton } from "../anchor/parked-fleet-button.tsx";
import { strings as anchorStrings } from "../anchor/strings.ts";
import { ClearButton } from "../fleet/clear-button.tsx";
import { showInFleet } from "../fleet/filter.ts";
import { textFromIds } from "../fleet/id-runs.ts";
import { strings as fleetStrings } from "../fleet/strings.ts";
import { CommandButton } from "../shell/command.tsx";
import { useStation } from "../station.ts";
import { RetireButtons } from "../system/retire-buttons.tsx";
import { strings } from "./strings.ts";

/** What can be done about a problem with one click. */
export function Remedies({ problem: { code, params, droneIds, acknowledged } }: { problem: Problem }): JSX.Element {
  const station = useStation();
  const { stage } = station.link;
  const lowerAnchor = async (): Promise<unknown> => {
    const { latitude, longitude } = await stage.getAnchor();
    return stage.setAnchor({ latitude, longitude, altitudeM: Number(params.groundAltitudeM) });
  };
  const takePorts = async (): Promise<unknown> => {
    const { udpPort, mavlinkPorts } = await stage.getConfig();
    return stage.patchConfig({ udpPort, mavlinkPorts });
  };
  // A problem lists only so many drones, while a search by status finds them all.
  const query = (): string =>
    code === "dronesLost" ? "lost" : code === "positionStale" ? "stale" : textFromIds(droneIds);
  return (
    <div class="chips">
      {acknowledged === false && (
        <CommandButton
          look="primary"
          label={strings().acknowledge}
          needs="operator"
          run={() => stage.acknowledgeProblem(code)}
        />
      )}
      {droneIds.length > 0 && (
        <button type="button" class="raised" onClick={() => showInFleet(station, query())}>
          {fleetStrings().showInFleet}
        </button>
      )}
      {code === "dronesLost" && <ClearButton look="raised" />}
      {code === "parkedOffGround" && <ParkedFleetButton look="primary" />}
      {code === "serviceDown" && <RetireButtons services={params.services} />}
      {code === "notListening" && params.reason === "EADDRINUSE" && (
        <CommandButton look="raised" label={strings().takePort} needs="settings" run={takePorts} />
      )}
      {code === "anchorFar" && (
        <CommandButton
          look="primary"
          label={anchorStrings().fromFirstDrone}
          needs="settings"
          run={() => stage.anchorFromFirstDrone()}
        />
      )}
      {code === "anchorAirborne" && (
        <CommandButton
          look="primary"
          label={strings().lowerAnchor(params.groundAltitudeM)}
          needs="settings"
          run={lowerAnchor}
        />
      )}
    </div>
  );
}
