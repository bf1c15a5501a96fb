import { approvalText } from "#session/shows/approval-text.ts";
import "./sheet.css";
import type { ReadonlySignal } from "@preact/signals";
import { type JSX, type RenderableProps, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Readiness, ReadinessReason } from "#contract/api/readiness-schemas.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { textFromIds } from "#ui/language/id-ranges.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";
import {
  caveatText,
  countsText,
  coverageText,
  detailOf,
  labelOf,
  showVerdictText,
  signatureText,
  signedText,
  simulationText,
  sparesText,
  verdictText,
} from "./wording.ts";

/** While the calling component is mounted, the page prints as a sheet of the readiness at that moment. */
export function usePrintedSheet(current: ReadonlySignal<Readiness | undefined>): void {
  useLayoutEffect(() => {
    const sheet = Object.assign(document.createElement("div"), { className: "readiness-sheet" });
    // Rendered at once, since the browser lays the pages out as soon as its event returns.
    const show = (): void =>
      render(<Sheet readiness={current.peek()} at={new Date()} />, document.body.appendChild(sheet));
    const hide = (): void => {
      render(null, sheet);
      sheet.remove();
    };
    // Browsers differ in which of these they send.
    const media = matchMedia("print");
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeprint", show, { signal });
    addEventListener("afterprint", () => media.matches || hide(), { signal });
    media.addEventListener("change", () => (media.matches ? show() : hide()), { signal });
    return () => {
      listening.abort();
      hide();
    };
  }, [current]);
}

function Sheet({ readiness, at }: { readiness: Readiness | undefined; at: Date }): JSX.Element {
  const simulation = readiness && simulationText(readiness);
  const text = strings();
  return (
    <>
      <p>{text.sheetTitle(formatDateTime(at, "second"))}</p>
      <h1>
        {verdictText(readiness?.verdict ?? "unknown")}
        {readiness && ` · ${countsText(readiness.counts)}`}
        {simulation && <span>{simulation}</span>}
      </h1>
      {readiness ? <Record readiness={readiness} /> : <p>{text.sheetUnknown}</p>}
    </>
  );
}

function Record({ readiness }: { readiness: Readiness }): JSX.Element {
  const { show, tolerances, reasons, notChecked, overrides, spares, checklist, signOff } = readiness;
  const spareCounts = sparesText(readiness);
  const text = strings();
  return (
    <>
      <p>
        <b>{caveatText(readiness)}</b>
      </p>
      {show && (
        <p>
          <b>{text.showLine(show.name, showVerdictText(show))}</b>
          <br />
          {text.slotRule(formatCount(show.slotCount), tolerances)}
          <br />
          {show.version && approvalText(show.approval)}
        </p>
      )}
      <Table title={text.reasons} rows={reasons.map(rowOf)} />
      {notChecked.length > 0 && (
        <Table
          title={text.notChecked}
          rows={notChecked.map((reason) => [labelOf(reason.code), textFromIds(reason.droneIds), detailOf(reason)])}
        />
      )}
      <Table
        title={text.overrides}
        rows={overrides.map((override) => [
          labelOf(override.code),
          textFromIds(override.droneIds),
          [override.note, signatureText(override.by), coverageText(override)].filter(Boolean).join("\n"),
        ])}
      />
      {show && (
        <Table
          title={text.spares}
          rows={[
            ...(spares.readyIds.length > 0 ? [[text.ready, textFromIds(spares.readyIds), ""]] : []),
            ...spares.reasons.map(rowOf),
          ]}
        >
          {spareCounts && <p>{spareCounts}</p>}
        </Table>
      )}
      <Table
        title={text.checklist}
        rows={checklist.map(({ text: item, ticked }) => [
          ticked ? text.ticked : text.notTicked,
          item,
          ticked ? signatureText(ticked) : "",
        ])}
      />
      <h2>{text.signOff}</h2>
      {signOff ? (
        <p>
          {signedText(signOff)}
          <br />
          {signatureText(signOff.by)}
          <br />
          {signOff.outdated && <b>{text.outdated[signOff.outdated]}</b>}
        </p>
      ) : (
        <p>{text.notSigned}</p>
      )}
    </>
  );
}

function rowOf(reason: ReadinessReason): string[] {
  const { code, severity, droneIds } = reason;
  return [`${labelOf(code)}\n${strings().severities[severity]}`, textFromIds(droneIds), detailOf(reason)];
}

function Table({ title, rows, children }: RenderableProps<{ title: string; rows: string[][] }>): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      {children}
      {rows.length === 0 && <p>{strings().none}</p>}
      <table>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
