import type { JSX } from "preact";
import type { Transport } from "#client/index.ts";
import type { FleetStart } from "#contract/api/show-schemas.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { useSession } from "#session/session.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { useRenderAfter } from "#ui/widgets/use-render-after.ts";
import { describeAuthorisation } from "./authorisation.ts";
import { canFollowFleet, followFleet, followStrings } from "./follow-fleet.ts";
import { strings } from "./strings.ts";

/** Until a start is due, it is no trouble that it is not authorised. Nor is it where no aircraft are heard. */
export function Authorisation({ start, isDue }: { start: FleetStart | undefined; isDue: boolean }): JSX.Element {
  const { line, isLive } = describeAuthorisation(start);
  return (
    <p role="status" class={isLive ? undefined : isDue && start ? "warning" : "hint"}>
      {line}
    </p>
  );
}

interface Props {
  start: FleetStart;
  transport: Transport;
  /** The panel's large figures are the fleet's countdown already. */
  isOnFace: boolean;
}

/** What the large figures do not tell: who will not start with the rest, and a fleet's clock that is not followed. */
export function FleetNotes({ start, transport, isOnFace }: Props): JSX.Element | null {
  const { link, playback } = useSession();
  const isElsewhere = isOnFace || transport.following?.source === "fleet";
  const leftS = isElsewhere ? undefined : playback.countdownS("fleet");
  useRenderAfter(leftS ? (leftS % 1) * 1000 : undefined);
  if (start.clockS === null) return null;
  const text = strings();
  return (
    <>
      {start.clockS < 0 && start.withoutStart > 0 && (
        <p class="warning">{text.withoutStart(formatCount(start.withoutStart), formatCount(start.aircraft))}</p>
      )}
      {start.differing > 0 && (
        <>
          <p class="error">{text.differing(formatCount(start.differing))}</p>
          <IdList ids={start.differingIds} mostRuns={4} />
        </>
      )}
      {leftS !== undefined && <p>{text.fleetStartsIn(formatShowTime(Math.ceil(leftS)))}</p>}
      {canFollowFleet(transport) && (
        <CommandButton
          label={followStrings().label}
          hint={followStrings().detail}
          look="primary"
          needs="patchTransport"
          run={() => followFleet(link)}
        />
      )}
    </>
  );
}
