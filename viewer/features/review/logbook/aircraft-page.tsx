import type { JSX } from "preact";
import type { LogbookAircraft, LogbookFlight } from "#contract/api/logbook-schemas.ts";
import { reasonOf } from "#contract/health/reasons.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { language } from "#ui/language/strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { FigureHeadings, Figures } from "./figures.tsx";
import { GroundingNotice } from "./grounding.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 30_000;

/** One that is not in the logbook has only an id. */
export type Chosen = Pick<LogbookAircraft, "id"> & Partial<LogbookAircraft>;

interface Props {
  aircraft: Chosen;
  onBack(): void;
  onChange(): void;
}

export function AircraftPage({ aircraft, onBack, onChange }: Props): JSX.Element {
  const { key, id, name = null, flights = 0, outliers } = aircraft;
  const text = strings();
  return (
    <div class="panel-body compact">
      <div class="logbook-line">
        <h3>
          {text.drone(id)} <bdi class="hint">{name}</bdi>
        </h3>
        <Button label={text.back} autofocus onClick={onBack} />
      </div>
      <Notes notes={outliers} />
      <GroundingNotice id={id} name={name} onChange={onChange} />
      {key && flights > 0 && <Flights aircraftKey={key} count={flights} />}
    </div>
  );
}

function Flights({ aircraftKey: key, count }: { aircraftKey: string; count: number }): JSX.Element {
  const { link } = useSession();
  const subject = [key, count, link.shows.value?.shows.length].join();
  const reading = usePoll(link, subject, POLL_MS, () => link.stage.getLogbookFlights({ query: { key } }));
  return (
    <section class="part">
      <h3>{strings().flights(count)}</h3>
      <PollFailure reading={reading} />
      <FigureHeadings />
      {valueIn(reading)?.flights.map((flight, index) => (
        <Flight key={index} flight={flight} />
      ))}
    </section>
  );
}

function Flight({ flight }: { flight: LogbookFlight }): JSX.Element {
  const { review, selection } = useSession();
  const { takeOffAt, flightTimeS, isWhole, faultCodes } = flight;
  const recording = flight.recordings.at(0);
  const text = strings();
  const open = (): void => {
    if (!recording) return;
    review.open(recording.id, recording.takeOffS);
    selection.id.value = recording.droneId;
  };
  return (
    <div>
      <div class="logbook-line">
        <span>
          {takeOffAt ? formatDateTime(takeOffAt) : text.undated} · {formatShowTime(flightTimeS)}
        </span>
        {recording ? (
          <Button label={text.review} class="raised" onClick={open} />
        ) : (
          <span class="hint">{text.deleted}</span>
        )}
      </div>
      <Figures of={flight} />
      {!isWhole && <p class="hint">{text.partly}</p>}
      <p class="warning">{faultCodes.map((code) => reasonOf(code).label[language.value]).join(" · ")}</p>
    </div>
  );
}
