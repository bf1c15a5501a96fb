// The sections of the permit document from which an inspector can redo the sums.
import type { PermitInputs } from "#contract/api/permit-schemas.ts";
import { ANNEX_DEFAULTS, numbersFor, PERMIT_NUMBERS, type PermitNumber } from "#contract/limits/permit-inputs.ts";
import { labelOfField } from "#contract/messages/field-labels.ts";
import { NOTHING, plainNumber } from "#engines/safety/report/markup/figures.ts";
import { type Content, type Html, html } from "#engines/safety/report/markup/html.ts";
import { facts, note, section, table } from "#engines/safety/report/markup/parts.ts";
import { GRAVITY_MPS2 } from "../sora.ts";
import type { Pack } from "./contents.ts";
import { PACK_STRINGS } from "./strings.ts";

const BUFFER_FORMULAS: Record<PermitInputs["buffer"], string> = {
  oneToOne: "H_CV + CD / 2",
  ballistic: "V × √(2 × H_CV / g) + CD / 2",
  parachute: "V × t_P + V_wind × H_CV / V_z",
};

export function inputsSection({ language, volumes: { inputs, given, flown, edition } }: Pack): Html {
  const strings = PACK_STRINGS[language];
  const annex: Partial<Record<PermitNumber, number>> = ANNEX_DEFAULTS;
  const ofShow: Partial<Record<PermitNumber, number>> = flown;
  const sourceOf = (name: PermitNumber): string => {
    if (given[name] !== undefined) return strings.sources.given;
    if (name in annex) return strings.sources.annex;
    if (name in ofShow) return inputs[name] === ofShow[name] ? strings.sources.show : strings.sources.least;
    return strings.sources.assumed;
  };
  return html`<div class="together">${section(
    strings.inputs,
    facts([
      [strings.edition, edition],
      [labelOfField("buffer", language), strings.methods[inputs.buffer]],
    ]),
    table(numbersFor(inputs.buffer), [
      { title: strings.input, cell: (name) => labelOfField(name, language) },
      { title: strings.symbol, cell: (name) => subscripted(PERMIT_NUMBERS[name].symbol || NOTHING) },
      { title: strings.value, isNumber: true, cell: (name) => quantity(name, inputs[name]) },
      { title: strings.source, cell: sourceOf },
      { title: strings.annexDefault, isNumber: true, cell: (name) => quantity(name, annex[name]) },
      { title: strings.flown, isNumber: true, cell: (name) => quantity(name, ofShow[name]) },
    ]),
    note(strings.inputsNote),
    !!inputs.evidence && facts([[labelOfField("evidence", language), inputs.evidence]]),
  )}</div>`;
}

export function calculationSection({ language, volumes }: Pack): Html {
  const strings = PACK_STRINGS[language];
  const { inputs } = volumes;
  const values = new Map<string, number | undefined>([
    ...numbersFor(inputs.buffer).map((name) => [PERMIT_NUMBERS[name].symbol, inputs[name]] as const),
    ["H_CV", volumes.contingencyTopM],
    ["g", GRAVITY_MPS2],
  ]);
  const withValues = (formula: string): string =>
    formula.replace(/[A-Za-z_]+|θ/g, (word) => `${values.get(word) ?? word}${word === "θ" ? "°" : ""}`);
  const rows = [
    ["contingencyWidthM", "S_CV", "S_GNSS + S_Pos + S_K + V × t + V² / (2 × g × tan θ)"],
    ["contingencyTopM", "H_CV", "H_FG + H_AM + 0.7 × V × t + V² / (2 × g)"],
    ["bufferWidthM", "S_GRB", BUFFER_FORMULAS[inputs.buffer]],
    ["lineOfSightM", "VLOS", "min(327 × CD + 20, 0.3 × GV)"],
  ] as const;
  return html`<div class="together">${section(
    strings.calculation,
    table(rows, [
      { title: strings.quantity, cell: ([name]) => strings[name] },
      {
        title: strings.formula,
        cell: ([, symbol, formula]) => html`${subscripted(`${symbol} = ${formula}`)}<br>= ${withValues(formula)}`,
      },
      { title: strings.result, isNumber: true, cell: ([name]) => html`<b>${plainNumber(volumes[name])} m</b>` },
    ]),
    note(strings.calculationNote),
  )}</div>`;
}

function quantity(name: PermitNumber, value: number | undefined): string {
  return value === undefined ? NOTHING : `${plainNumber(value)} ${PERMIT_NUMBERS[name].unit}`.replace(" °", "°");
}

function subscripted(formula: string): Content {
  return formula.split(/_(\w+)/).map((part, index) => (index % 2 === 1 ? html`<sub>${part}</sub>` : part));
}
