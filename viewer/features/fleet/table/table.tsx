// biome-ignore-all lint/a11y/useSemanticElements: rows of a <table> cannot be placed freely, as a virtual list needs.
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active row.
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for its rows.

import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { reasonOf } from "#contract/health/reasons.ts";
import { FLEET_TABLE_FIELDS } from "#contract/telemetry/fields.ts";
import { HEALTH_TONES } from "#scene/coloring/health-tones.ts";
import { LIVE, type Owner } from "#session/link/owners.ts";
import { useSession } from "#session/session.ts";
import { formatAge, formatMetres, NO_VALUE } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { Button } from "#ui/widgets/button.tsx";
import { ownerName } from "../bindings/owner-name.ts";
import { HEALTH_LABELS } from "../coloring/health-labels.ts";
import { TelemetryValue } from "../coloring/telemetry-value.tsx";
import { ToneKey } from "../coloring/tone-key.tsx";
import type { Column, FleetRows, Order, OwnColumn, Row } from "./rows.ts";
import { StatusLabel } from "./status-label.tsx";
import { strings } from "./strings.ts";

/** Words need more room than numbers. */
const TELEMETRY_PX = FLEET_TABLE_FIELDS.map(({ valueLabels }) => (valueLabels ? 70 : 56));
const HEALTH_PX = 104;
const NAME_PX = 60;
const OWNER_PX = 76;
/** By how much the other columns narrow while telemetry is shown. See fleet.css. */
const NARROWED_PX = 46;

const ROW_PX = matchMedia("(pointer: coarse)").matches ? 36 : 26;

interface OptionalColumns {
  hasAircraft: boolean;
  hasNames: boolean;
  hasOwner: boolean;
}

interface Props {
  optional: OptionalColumns;
  rows: FleetRows;
  order: Signal<Order>;
  /** `rows` changes in place, so this is what makes the table redraw. */
  revision: number;
}

/** Draws only the rows in view. */
export function FleetTable({ rows, order, optional }: Props): JSX.Element {
  const session = useSession();
  const selectedId = session.selection.id.value;
  const { hasAircraft, hasNames, hasOwner } = optional;
  const columns: Column[] = ["id", "status", "led", "height", "age"];
  if (hasAircraft) columns.push(...FLEET_TABLE_FIELDS.map(({ name }) => name), "health");
  if (hasNames) columns.push("name");
  if (hasOwner) columns.push("owner");
  const list = useVirtualList(rows.count, ROW_PX);
  const selectedIndex = (): number => (selectedId === undefined ? -1 : rows.indexOf(selectedId));
  useLayoutEffect(() => list.reveal(selectedIndex()), [selectedId, rows]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && event.target === event.currentTarget) session.selection.inspect(selectedId);
    list.navigate(event, selectedIndex(), (index) => (session.selection.id.value = rows.idAt(index)));
  };
  const shown = list.indexes.map((index) => rows.rowAt(index));
  return (
    <div
      class="fleet-table"
      data-aircraft={hasAircraft}
      data-owner={hasOwner}
      role="grid"
      tabIndex={0}
      aria-label={strings().fleet}
      aria-rowcount={rows.count + 1}
      aria-activedescendant={shown.some((row) => row.id === selectedId) ? `drone-${selectedId}` : undefined}
      style={{
        "--row": `${ROW_PX}px`,
        "--aircraft-columns": aircraftColumnsPx(optional)
          .map((widthPx) => `${widthPx}px`)
          .join(" "),
      }}
      onKeyDown={onKeyDown}
    >
      <Headings order={order} columns={columns} />
      <div ref={list.scroller} class="fleet-rows" role="rowgroup" tabIndex={-1}>
        <div style={list.style}>
          {shown.map((row, offset) => (
            <div
              key={offset}
              id={`drone-${row.id}`}
              role="row"
              aria-rowindex={list.indexes[offset] + 2}
              aria-selected={row.id === selectedId}
              onClick={() => session.selection.inspect(row.id)}
            >
              <Cells row={row} {...optional} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

function Headings({ order, columns }: { order: Signal<Order>; columns: Column[] }): JSX.Element {
  const { column: sortedBy, descending } = order.value;
  const direction = descending ? "descending" : "ascending";
  return (
    <div role="row" aria-rowindex={1}>
      {columns.map((column) => (
        <span key={column} role="columnheader" aria-sort={column === sortedBy ? direction : undefined}>
          <Button
            label={headingOf(column)}
            onClick={() => (order.value = { column, descending: column === sortedBy && !descending })}
          />
        </span>
      ))}
    </div>
  );
}

function headingOf(column: Column): string {
  const field = FLEET_TABLE_FIELDS.find(({ name }) => name === column);
  return field?.heading?.[language.value] ?? strings().columns[column as OwnColumn];
}

function Cells({ row, hasAircraft, hasNames, hasOwner }: { row: Row } & OptionalColumns): JSX.Element {
  const color = Number.isNaN(row.led) ? undefined : `#${row.led.toString(16).padStart(6, "0")}`;
  return (
    <>
      <span role="gridcell">{row.id}</span>
      <span role="gridcell">
        <StatusLabel status={row.status} />
      </span>
      <span role="gridcell">
        {color ? <span class="swatch" role="img" aria-label={color} style={{ background: color }} /> : NO_VALUE}
      </span>
      <span role="gridcell">{formatMetres(row.heightCm, 1)}</span>
      <span role="gridcell">{formatAge(row.ageMs)}</span>
      {hasAircraft &&
        FLEET_TABLE_FIELDS.map((field, index) => (
          <span key={field.name} role="gridcell">
            <TelemetryValue field={field} value={row.telemetry[index]} reasons={row.health?.reasons} />
          </span>
        ))}
      {hasAircraft && <HealthCell health={row.health} />}
      {hasNames && (
        <span role="gridcell" class="name" title={row.name}>
          {row.name ?? NO_VALUE}
        </span>
      )}
      {hasOwner && <OwnerCell owner={row.owner} />}
    </>
  );
}

/** The state's sign, and the worst reason. */
function HealthCell({ health }: Pick<Row, "health">): JSX.Element {
  if (!health) return <span role="gridcell">{NO_VALUE}</span>;
  const state = HEALTH_LABELS[health.state][language.value];
  const reasons = health.reasons.map((code) => reasonOf(code).label[language.value]);
  const tone = HEALTH_TONES[health.state];
  return (
    <span role="gridcell" class={`health ${tone}`} title={[state, ...reasons].join(" · ")}>
      {reasons.at(0) ?? state}
      <ToneKey tone={tone} />
    </span>
  );
}

function OwnerCell({ owner }: { owner: Owner }): JSX.Element {
  const name = ownerName(useSession().link, owner);
  return (
    <span role="gridcell" class="owner" title={name} data-live={owner.backend === LIVE}>
      {name}
    </span>
  );
}

function aircraftColumnsPx({ hasNames }: OptionalColumns): number[] {
  return [...TELEMETRY_PX, HEALTH_PX, ...(hasNames ? [NAME_PX] : [])];
}

/** How much wider the optional columns make the table. */
export function optionalColumnsPx(optional: OptionalColumns): number {
  const aircraftPx = aircraftColumnsPx(optional).reduce((sum, widthPx) => sum + widthPx, -NARROWED_PX);
  return (optional.hasAircraft ? aircraftPx : 0) + (optional.hasOwner ? OWNER_PX : 0);
}
