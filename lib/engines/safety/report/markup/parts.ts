// What the sections of a report are made of.

import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { GeoLocation } from "#contract/api/geo-schemas.ts";
import type { FailureOrder } from "#contract/api/simulator-schemas.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { type Content, type Html, html } from "./html.ts";
import type { ReportStrings } from "./strings.ts";

/** What a flight that never took place was made from. */
export interface Simulated {
  conditions: Conditions;
  failures: FailureOrder[];
}

export interface Report {
  result: CheckResult;
  dropZone?: DropZone | undefined;
  /** Unset if it has no place on Earth. */
  place?: (GeoLocation & { bearingDeg: number }) | undefined;
  simulated?: Simulated | undefined;
  strings: ReportStrings;
  createdAt: Date;
}

/** Null where it has nothing to say. */
export type Section = (report: Report) => Html | null;

export interface Column<Row> {
  title: string;
  isNumber?: boolean;
  cell(row: Row, index: number): Content;
}

export function section(title: string, ...body: Content[]): Html {
  return html`<section><h2>${title}</h2>${body}</section>\n`;
}

export function note(text: string): Html {
  return html`<p class="note">${text}</p>`;
}

export function trouble(text: string): Html {
  return html`<strong class="trouble">${text}</strong>`;
}

export function facts(pairs: Array<[name: string, value: Content]>): Html {
  return html`<dl class="facts">${pairs.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

export function table<Row>(rows: readonly Row[], columns: Array<Column<Row>>): Html {
  const aligned = ({ isNumber }: Column<Row>): Content => (isNumber ? html` class="number"` : null);
  const head = columns.map((column) => html`<th scope="col"${aligned(column)}>${column.title}</th>`);
  const body = rows.map(
    (row, index) =>
      html`<tr>${columns.map((column) => html`<td${aligned(column)}>${column.cell(row, index)}</td>`)}</tr>\n`,
  );
  return html`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}
