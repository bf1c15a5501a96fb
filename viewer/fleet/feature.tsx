import "./fleet.css";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { inspect } from "../inspector/selection.ts";
import { formatCount } from "../language/quantities.ts";
import { LIVE } from "../ownership/owners.ts";
import type { Feature, Panel } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { ClearButton } from "./clear-button.tsx";
import { FLEET } from "./filter.ts";
import { FleetRows, type Order } from "./rows.ts";
import { parseSearch } from "./search.ts";
import { strings } from "./strings.ts";
import { FleetTable } from "./table.tsx";

const SEARCH_BOX_ID = "fleet-search";

const panel: Panel = {
  ...FLEET,
  key: "l",
  icon: "M7 5h10M7 10h10M7 15h10M3.2 5h.1M3.2 10h.1M3.2 15h.1",
  title: () => strings().fleet,
  Body: FleetPanel,
};

export const fleet: Feature = {
  panels: [panel],
  shortcuts: [
    {
      keys: ["/"],
      label: () => strings().search,
      run({ layout }) {
        layout.show(panel);
        // The box exists only once the panel has been drawn.
        setTimeout(() => document.getElementById(SEARCH_BOX_ID)?.focus());
      },
    },
  ],
};

function FleetPanel(): JSX.Element {
  const station = useStation();
  const { link, fleetQuery } = station;
  const text = strings();
  const query = fleetQuery.value;
  const order = useSignal<Order>({ column: "id", descending: false });
  const rows = useMemo(() => new FleetRows(), []);
  const owners = link.owners.value;
  const search = useMemo(() => {
    const ownerNames = owners.names.map((name) => (name === LIVE ? [name, text.live] : [name]));
    return parseSearch(query, text.statuses, ownerNames);
  }, [query, text, owners]);
  const fleetNow = { frame: link.sampleFrame(), roster: link.roster.value, owners, nowMs: link.pictureTimeMs() };
  station.meter.time(() => rows.update(fleetNow, search, order.value));

  const onSearchKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter" && rows.count > 0) inspect(station, rows.idAt(0));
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
        onInput={(event) => (fleetQuery.value = event.currentTarget.value)}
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
