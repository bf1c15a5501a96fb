import type { JSX } from "preact";
import type { Unusual } from "#contract/api/review-schemas.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { useSession } from "#session/session.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Notes } from "#ui/widgets/notes.tsx";
import {
  findingStrings,
  goTo,
  Moment,
  type OfFlight,
  pageStrings,
  reviewPanel,
  TroubleText,
} from "../findings/findings.tsx";
import { useUnusual } from "../findings/use-recorded.ts";
import { zoomOf } from "../findings/zoom.ts";
import { describeTime } from "../timeline/describe-mark.ts";
import { strings } from "./strings.ts";

const MOST_RANGES = 8;

export const UnusualPanel = reviewPanel(({ flight }) => {
  const { value, reading } = useUnusual(flight);
  return (
    <div class="panel-body compact unusual">
      <PollFailure reading={reading} />
      {value ? <Ranking flight={flight} unusual={value} /> : !reading && <p class="hint">{findingStrings().reading}</p>}
    </div>
  );
});

function Ranking({ flight, unusual }: OfFlight & { unusual: Unusual }): JSX.Element {
  const { verdict, drones, fleetWide, notJudged, leftOut, isRecording, untilS } = unusual;
  const text = strings();
  return (
    <>
      <div>
        <b>{headlineOf(unusual)}</b>
        {isRecording && <p class="hint">{text.soFar(describeTime(flight, untilS))}</p>}
        {verdict === "unusual" && notJudged.length > 0 && <p class="hint">{text.partly}</p>}
      </div>
      {fleetWide.map((trouble, index) => (
        <Moment key={index} flight={flight} timeS={trouble.timeS}>
          <span>
            <TroubleText trouble={trouble} /> <span class="hint">{text.drones(shortened(trouble.droneIds))}</span>
          </span>
        </Moment>
      ))}
      <ol>
        {drones.map((drone) => (
          <Entry key={drone.id} flight={flight} drone={drone} />
        ))}
      </ol>
      {leftOut > 0 && <p class="hint">{text.leftOut(formatCount(leftOut))}</p>}
      {notJudged.length > 0 && (
        <section class="part">
          <h3>{text.notJudged}</h3>
          <Notes notes={notJudged} />
        </section>
      )}
    </>
  );
}

function Entry({ flight, drone }: OfFlight & { drone: Unusual["drones"][number] }): JSX.Element {
  const { selection, layout } = useSession();
  const { id, name, reasons, firstSign } = drone;
  const open = (): void => {
    selection.id.value = id;
    zoomOf(flight).value = undefined;
    goTo(flight, firstSign.timeS);
    layout.show("dronePage");
  };
  return (
    <li>
      <button type="button" class="finding" aria-current={selection.id.value === id} onClick={open}>
        <b>{pageStrings().drone(id, name)}</b>
        {reasons.map((reason, index) => (
          <TroubleText key={index} trouble={reason} />
        ))}
        <span class="hint">
          {pageStrings().firstSign} · {describeTime(flight, firstSign.timeS)}
          {reasons.length > 1 && ` · ${messageText(firstSign)}`}
        </span>
      </button>
    </li>
  );
}

function headlineOf({ verdict, drones, leftOut, droneCount }: Unusual): string {
  const [text, all] = [strings(), formatCount(droneCount)];
  if (verdict === "nothingUnusual") return text.nothingUnusual(all);
  if (verdict === "unknown") return text.unknown;
  return drones.length > 0 ? text.unusual(formatCount(drones.length + leftOut), all) : text.onlyFleetWide;
}

function shortened(idRanges: string): string {
  const ranges = idRanges.split(",");
  return ranges.slice(0, MOST_RANGES).join(", ") + (ranges.length > MOST_RANGES ? "…" : "");
}
