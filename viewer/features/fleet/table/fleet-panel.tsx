import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useAircraftNames } from "#session/picture/use-aircraft-names.ts";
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
  const { link, picture, selection } = session;
  const text = strings();
  const query = selection.query.value;
  const order = useSignal<Order>({ column: "id", descending: false });
  const rows = useMemo(() => new FleetRows(), []);
  const owners = picture.owners.value;
  const ownerNames = owners.all.map((owner) => [owner.backend, ownerName(link, owner)]);
  const names = useAircraftNames(session);
  const search = useMemo(
    () => parseSearch(query, text.statuses, ownerNames, names),
    [query, text, ownerNames.join(), names],
  );
  const [roster, health] = [picture.roster.value, picture.health.value];
  const fleetNow = { frame: picture.sampleFrame(), roster, owners, health, names, nowMs: picture.timeMs() };
  link.meter.time(() => rows.update(fleetNow, search, order.value));
  const hasAircraft = picture.hasAircraft.value;
  const optional = { hasAircraft, hasNames: hasAircraft && names.size > 0, hasOwner: owners.all.length > 1 };
  const columnsPx = optionalColumnsPx(optional);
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
      <FleetTable rows={rows} order={order} optional={optional} revision={rows.revision} />
      <footer>
        <span class="hint">
          {rows.count === rows.total ? text.total(total) : text.matching(formatCount(rows.count), total)}
        </span>
        <ClearButton disabled={rows.total === 0} />
      </footer>
    </div>
  );
}
