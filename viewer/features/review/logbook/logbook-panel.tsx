import "./logbook.css";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Logbook, LogbookAircraft } from "#contract/api/logbook-schemas.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { download } from "#ui/files/download.ts";
import { Select } from "#ui/forms/choice.tsx";
import { parseIds } from "#ui/language/id-ranges.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatAge } from "#ui/language/quantities.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { AircraftPage, type Chosen } from "./aircraft-page.tsx";
import { FigureHeadings, Figures } from "./figures.tsx";
import { csvOf, ORDERS, type Order, rowsOf } from "./rows.ts";
import { strings } from "./strings.ts";

/** It is also read whenever a recording begins, ends or goes. */
const POLL_MS = 15_000;
const ROW_PX = 46;

export function LogbookPanel(): JSX.Element {
  const { link } = useSession();
  const [changes, setChanges] = useState(0);
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<Order>("outliers");
  const [chosen, setChosen] = useState<Chosen>();
  const subject = [changes, link.shows.value?.shows.map(({ isRecording }) => isRecording)].join();
  const reading = usePoll(link, subject, POLL_MS, () => link.stage.getLogbook());
  const latest = useRef<Logbook | undefined>(undefined);
  if (reading) latest.current = valueIn(reading);
  const logbook = latest.current;
  const rows = useMemo(() => rowsOf(logbook?.aircraft ?? [], search, order), [logbook, search, order]);
  const text = strings();

  if (chosen) {
    const aircraft = logbook?.aircraft.find(({ key }) => key === chosen.key) ?? chosen;
    return (
      <AircraftPage aircraft={aircraft} onBack={() => setChosen(undefined)} onChange={() => setChanges(changes + 1)} />
    );
  }
  const typedIds = parseIds(search) ?? [];
  const unflownId = typedIds.length === 1 && !rows.some(({ id }) => id === typedIds[0]) ? typedIds[0] : undefined;
  const save = (): void => download(new Blob([csvOf(rows)], { type: "text/csv" }), "logbook.csv");
  return (
    <div class="logbook">
      <input
        type="search"
        value={search}
        placeholder={text.search}
        aria-label={text.search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="logbook-line">
        <Select aria-label={text.sortBy} options={ORDERS} value={order} names={text.orders} onChange={setOrder} />
        <Button label={text.download} disabled={rows.length === 0} onClick={save} />
      </div>
      <PollFailure reading={reading} />
      <Notes notes={logbook?.notes} />
      {!reading && !logbook && <p class="hint">{text.reading}</p>}
      {logbook && rows.length === 0 && <p class="hint">{search ? text.noMatch : text.empty}</p>}
      {unflownId !== undefined && (
        <Button label={text.openUnflown(unflownId)} class="raised" onClick={() => setChosen({ id: unflownId })} />
      )}
      {rows.length > 0 && <AircraftList rows={rows} onChoose={setChosen} />}
    </div>
  );
}

function AircraftList({ rows, onChoose }: { rows: LogbookAircraft[]; onChoose(row: Chosen): void }): JSX.Element {
  const list = useVirtualList(rows.length, ROW_PX);
  return (
    <>
      <FigureHeadings />
      <div ref={list.scroller} class="logbook-rows">
        <div style={list.style}>
          {list.indexes.map((index) => (
            <Row key={rows[index].key} aircraft={rows[index]} onClick={() => onChoose(rows[index])} />
          ))}
        </div>
      </div>
    </>
  );
}

function Row({ aircraft, onClick }: { aircraft: LogbookAircraft; onClick(): void }): JSX.Element {
  const { id, name, isSimulated, isGrounded, outliers, flights, flightTimeS } = aircraft;
  const text = strings();
  return (
    <button
      type="button"
      style={{ height: `${ROW_PX}px` }}
      title={outliers.map(messageText).join("\n")}
      onClick={onClick}
    >
      <span class="logbook-line">
        <b>#{id}</b>
        <bdi>{name}</bdi>
        {isSimulated && <span class="hint">{text.simulated}</span>}
        {isGrounded && <b class="error">{text.grounded}</b>}
        {outliers.length > 0 && <b class="warning">{text.outlier}</b>}
        <span class="hint">
          {flights > 0 ? `${text.flights(flights)} · ${formatAge(flightTimeS * 1000)}` : text.flights(0)}
        </span>
      </span>
      <Figures of={aircraft} />
    </button>
  );
}
