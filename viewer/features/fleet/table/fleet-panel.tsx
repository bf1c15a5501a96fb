import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useSession } from "#session/session.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { ownerName } from "../bindings/owner-name.ts";
import { ClearButton } from "./clear-button.tsx";
import { FleetRows, type Order } from "./rows.ts";
import { parseSearch } from "./search.ts";
import { isSearchWantedOf } from "./search-focus.ts";
import { strings } from "./strings.ts";
import { FleetTable, optionalColumnsPx } from "./table.tsx";

export function FleetPanel(): JSX.Element {
  const session = useSession();
  const { link, selection } = session;
  const text = strings();
  const query = selection.query.value;
  const order = useSignal<Order>({ column: "id", descending: false });
  const rows = useMemo(() => new FleetRows(), []);
  const owners = link.owners.value;
  const ownerNames = owners.all.map((owner) => [owner.backend, ownerName(link, owner)]);
  const search = useMemo(() => parseSearch(query, text.statuses, ownerNames), [query, text, ownerNames.join()]);
  const fleetNow = { frame: link.sampleFrame(), roster: link.roster.value, owners, nowMs: link.pictureTimeMs() };
  link.meter.time(() => rows.update(fleetNow, search, order.value));
  const columnsPx = optionalColumnsPx(link.hasAircraft.value, link.hasDriven.value);
  useLayoutEffect(() => {
    session.layout.fleetColumnsPx.value = columnsPx;
  }, [session, columnsPx]);
  const searchBox = useRef<HTMLInputElement>(null);
  const isSearchWanted = isSearchWantedOf(session);
  useLayoutEffect(() => {
    if (isSearchWanted.value) searchBox.current?.focus();
    isSearchWanted.value = false;
  }, [isSearchWanted.value]);

  const onSearchKey = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter" && rows.count > 0) session.selection.inspect(rows.idAt(0));
    if (event.key === "Escape" && !query) searchBox.current?.blur();
  };
  const whyEmpty = rows.total === 0 ? text.empty : text.noMatch;
  const total = formatCount(rows.total);
  return (
    <div class="fleet">
      <input
        ref={searchBox}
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
