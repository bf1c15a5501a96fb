import "./drone-page.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError } from "#client/index.ts";
import type { Trouble } from "#contract/api/review-schemas.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { eventRows, troublesOf } from "#engines/review/drone-page/drone-facts.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { useSession } from "#session/session.ts";
import { TextInput } from "#ui/forms/text-field.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { findingStrings, Moment, type OfFlight, pageStrings, reviewPanel, TroubleText } from "../findings/findings.tsx";
import { useRecorded, useUnusual } from "../findings/use-recorded.ts";
import { zoomOf } from "../findings/zoom.ts";
import { draftOf } from "../incident/draft.ts";
import { AttachedLog } from "../log/attached-log.tsx";
import { LastKnown, Path } from "./place.tsx";
import { type OfDrone, Plots } from "./plots.tsx";
import { strings } from "./strings.ts";

const MOST_EVENTS = 300;

/** The selected drone's page. */
export const DronePage = reviewPanel(({ flight }) => {
  const { selection } = useSession();
  const id = selection.id.value;
  const [typed, setTyped] = useState<string>();
  const unusual = useUnusual(flight).value;
  useEffect(() => selection.suppressInspector(), [selection]);
  useEffect(() => setTyped(undefined), [id]);
  const typedId = numberFromText(typed ?? "");
  const isId = Number.isInteger(typedId) && typedId >= 0 && typedId < MAX_DRONES;
  const choose = (): void => {
    if (isId) selection.id.value = typedId;
  };
  const text = strings();
  return (
    <div class="panel-body compact drone-page">
      <div class="beside-title">
        <TextInput
          aria-label={text.number}
          example={text.number}
          inputMode="numeric"
          value={typed ?? `${id ?? ""}`}
          isInvalid={!!typed && !isId}
          onInput={setTyped}
          onKeyDown={({ key }) => key === "Enter" && choose()}
          onBlur={choose}
        />
        {id !== undefined && <AddToReport flight={flight} id={id} />}
      </div>
      <Alert text={!!typed && !isId && text.notANumber} />
      {id === undefined ? (
        <p class="hint">{text.choose}</p>
      ) : (
        <Drone key={id} flight={flight} id={id} troubles={unusual ? troublesOf(unusual, id) : []} />
      )}
    </div>
  );
});

function AddToReport({ flight, id }: OfFlight & { id: number }): JSX.Element {
  const session = useSession();
  const add = (): void => {
    draftOf(session, flight.id).addDrone(id);
    session.layout.show("incident");
  };
  return <Button label={strings().addToReport} class="raised" onClick={add} />;
}

function Drone({ flight, id, troubles }: OfFlight & { id: number; troubles: Trouble[] }): JSX.Element {
  const { link } = useSession();
  const [logChanges, setLogChanges] = useState(0);
  const [fromS, toS] = zoomOf(flight).value ?? [];
  const { value: drone, reading } = useRecorded(flight, `${fromS} ${toS} ${logChanges}`, () =>
    link.stage.getDroneSeries({ params: { id: flight.id, droneId: id }, query: { fromS, toS } }),
  );
  const text = pageStrings();
  const failure = reading && "failure" in reading ? reading.failure : undefined;
  if (failure instanceof ApiError && failure.details.code === "reviewHasNoSuchDrone")
    return <Notes notes={[failure.details]} />;
  if (!drone) return reading ? <PollFailure reading={reading} /> : <p class="hint">{findingStrings().reading}</p>;
  const { nearest, notes } = drone;
  return (
    <>
      <PollFailure reading={reading} />
      <div>
        <h3 class="headline">{text.drone(id, drone.name)}</h3>
        {troubles.map((trouble, index) => (
          <Moment key={index} flight={flight} timeS={trouble.timeS}>
            <TroubleText trouble={trouble} />
          </Moment>
        ))}
      </div>
      <div class="drone-columns">
        <Plots flight={flight} drone={drone} />
        <div class="stack">
          <LastKnown flight={flight} drone={drone} />
          <Path flight={flight} drone={drone} />
        </div>
      </div>
      <section class="part">
        <h3>{text.nearest}</h3>
        {nearest ? (
          <Moment flight={flight} timeS={nearest.timeS}>
            <span>{text.pass(nearest.distanceM, nearest.id)}</span>
          </Moment>
        ) : (
          <p class="hint">{text.noPass}</p>
        )}
      </section>
      <Events flight={flight} drone={drone} />
      {notes.length > 0 && (
        <section class="part">
          <h3>{text.notKnown}</h3>
          <Notes notes={notes} />
        </section>
      )}
      {drone.isRecording ? (
        <p class="part hint">{strings().attachLater}</p>
      ) : (
        <AttachedLog recordingId={flight.id} droneId={id} onChange={() => setLogChanges((count) => count + 1)} />
      )}
    </>
  );
}

function Events({ flight, drone }: OfDrone): JSX.Element {
  const { link } = useSession();
  const [fromS, toS] = zoomOf(flight).value ?? [];
  const { value, reading } = useRecorded(flight, `${fromS} ${toS}`, () =>
    link.stage.getEvents({ params: { id: flight.id }, query: { ids: `${drone.id}`, fromS, toS, limit: MOST_EVENTS } }),
  );
  const [text, rows] = [pageStrings(), eventRows(value?.events ?? [], language.value, drone.fromLog)];
  return (
    <section class="part" aria-label={text.events}>
      <h3>{text.events}</h3>
      <PollFailure reading={reading} />
      <div>
        {rows.map(({ timeS, text, isTrouble }, index) => (
          <Moment key={index} flight={flight} timeS={timeS}>
            <span class={isTrouble ? "warning" : ""}>{text}</span>
          </Moment>
        ))}
        {value?.areRecorded && rows.length === 0 && <p class="hint">{text.noEvents}</p>}
        {value?.areRecorded === false && <p class="hint">{text.eventsNotRecorded}</p>}
        {!!value?.leftOut && <p class="hint">{text.eventsLeftOut(value.leftOut)}</p>}
      </div>
    </section>
  );
}
