import "./fleet.css";
import { effect, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Problem } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { LIVE } from "#session/link/owners.ts";
import { useSession } from "#session/session.ts";
import { textFromIds } from "#ui/language/id-ranges.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { FLEET, type Panel } from "#ui/layout/panel.ts";
import { Button } from "#ui/widgets/button.tsx";
import { FleetRows, type Order } from "./rows.ts";
import { parseSearch } from "./search.ts";
import { strings } from "./strings.ts";
import { FleetTable, optionalColumnsPx } from "./table.tsx";

const SEARCH_BOX_ID = "fleet-search";

const panel: Panel = {
  ...FLEET,
  key: "l",
  icon: "M7 5h10M7 10h10M7 15h10M3.2 5h.1M3.2 10h.1M3.2 15h.1",
  title: () => strings().fleet,
  Body: FleetPanel,
};

export const fleet: Feature = ({ session }) => ({
  panels: [panel],
  slots: { problemRemedies: [FleetRemedies] },
  start() {
    const { layout, link } = session;
    effect(() => {
      layout.fleetColumnsPx.value = optionalColumnsPx(link.hasAircraft.value, link.hasDriven.value);
    });
  },
  shortcuts: [
    {
      keys: ["/"],
      label: () => strings().search,
      run() {
        session.layout.show(panel);
        // The box exists only once the panel has been drawn.
        setTimeout(() => document.getElementById(SEARCH_BOX_ID)?.focus());
      },
    },
  ],
});

function FleetPanel(): JSX.Element {
  const session = useSession();
  const { link, selection } = session;
  const text = strings();
  const query = selection.query.value;
  const order = useSignal<Order>({ column: "id", descending: false });
  const rows = useMemo(() => new FleetRows(), []);
  const owners = link.owners.value;
  const search = useMemo(() => {
    const ownerNames = owners.names.map((name) => (name === LIVE ? [name, text.live] : [name]));
    return parseSearch(query, text.statuses, ownerNames);
  }, [query, text, owners]);
  const fleetNow = { frame: link.sampleFrame(), roster: link.roster.value, owners, nowMs: link.pictureTimeMs() };
  link.meter.time(() => rows.update(fleetNow, search, order.value));

  const onSearchKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter" && rows.count > 0) session.selection.inspect(rows.idAt(0));
    if (event.key === "Escape" && !query) document.getElementById(SEARCH_BOX_ID)?.blur();
  };
  const whyEmpty = rows.total === 0 ? text.empty : text.noMatch;
  const total = formatCount(rows.total);
  return (
    <div class="fleet">
      <input
        id={SEARCH_BOX_ID}
        type="search"
        autocomplete="off"
        aria-label={text.search}
        placeholder={text.searchExample}
        value={query}
        onInput={(event) => (selection.query.value = event.currentTarget.value)}
        onKeyDown={onSearchKey}
      />
      {rows.count === 0 && (
        <p class="hint">{search.notUnderstood ? text.notUnderstood(search.notUnderstood) : whyEmpty}</p>
      )}
      <FleetTable rows={rows} order={order} revision={rows.revision} />
      <footer>
        <span class="hint">
          {rows.count === rows.total ? text.total(total) : text.matching(formatCount(rows.count), total)}
        </span>
        <ClearButton disabled={rows.total === 0} />
      </footer>
    </div>
  );
}

function FleetRemedies({ problem: { code, droneIds } }: { problem: Problem }): JSX.Element {
  const { selection } = useSession();
  // A problem lists only so many drones, while a search by status finds them all.
  const query = (): string =>
    code === "dronesLost" ? "lost" : code === "positionStale" ? "stale" : textFromIds(droneIds);
  return (
    <>
      {droneIds.length > 0 && (
        <Button label={strings().showInFleet} class="raised" onClick={() => selection.search(query())} />
      )}
      {code === "dronesLost" && <ClearButton look="raised" />}
    </>
  );
}

function ClearButton({ disabled, look }: { disabled?: boolean; look?: "raised" }): JSX.Element {
  const { link } = useSession();
  const text = strings();
  const confirm = { question: text.clearQuestion, consequence: text.clearConsequence };
  return (
    <CommandButton
      label={text.clear}
      needs="clearDrones"
      look={look}
      disabled={disabled}
      confirm={confirm}
      run={() => link.stage.clearDrones()}
    />
  );
}
