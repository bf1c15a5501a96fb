import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Select } from "#ui/forms/choice.tsx";
import { formatCount } from "#ui/language/quantities.ts";
import { language, switchLanguage } from "#ui/language/strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { copyText } from "#ui/widgets/clipboard.ts";
import type { BenchmarkRun } from "./benchmark-run.ts";
import { type Report, reportOf, textOfReport } from "./report.ts";
import { DURATIONS_S, TRIALS } from "./results.ts";
import { strings } from "./strings.ts";

/** During a run it shows only a static strip, so that DOM work does not affect the measurement. */
export function ResultsPage({ benchmark }: { benchmark: BenchmarkRun }): JSX.Element {
  const { hasGraphics } = benchmark;
  const text = strings();
  const results = benchmark.results.value;
  if (benchmark.isRunning.value) {
    return (
      <main class="benchmark-strip surface">
        <progress max={TRIALS.length} value={results.length} aria-label={text.title} />
        <p role="status">{text.measuring(formatCount(TRIALS[Math.min(results.length, TRIALS.length - 1)].drones))}</p>
        <Button label={text.stop} class="raised" onClick={() => benchmark.stop()} />
      </main>
    );
  }
  const report = reportOf(benchmark.machine.value, results);
  const trouble = hasGraphics ? benchmark.trouble.value?.() : text.missing;
  return (
    <main class="benchmark surface">
      <header>
        <h1>{text.title}</h1>
        <Button label={text.otherLanguage} onClick={() => switchLanguage(language.value === "zh" ? "en" : "zh")} />
        <a class="button" href="./">
          {text.console}
        </a>
      </header>
      <p>{text.intro}</p>
      {[trouble, report.software].map((warning) => warning && <Alert key={warning} look="warning" text={warning} />)}
      <Figures report={report} />
      {report.capped && <p>{report.capped}</p>}
      <p class="hint">
        {text.legend} {text.published}
      </p>
      <footer>
        <Button
          label={results.length > 0 ? text.again : text.start}
          class="primary"
          disabled={!hasGraphics}
          onClick={() => benchmark.run()}
        />
        <Select
          aria-label={text.duration}
          options={[...new Set([...DURATIONS_S, benchmark.durationS.value])]}
          names={text.seconds}
          value={benchmark.durationS.value}
          onChange={(durationS) => (benchmark.durationS.value = durationS)}
        />
        {results.length > 0 && <CopyButton key={language.value} report={report} />}
      </footer>
    </main>
  );
}

function Figures({ report: { facts, tables } }: { report: Report }): JSX.Element {
  return (
    <>
      <dl>
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt class="hint">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {tables.map(({ columns, rows }) => (
        <div key={columns[0]} class="figures">
          <table>
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column}>{column}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((cells) => (
                <tr key={cells[0]}>
                  {cells.map((cell, index) => (
                    <td key={columns[index]}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ))}
    </>
  );
}

function CopyButton({ report }: { report: Report }): JSX.Element {
  const [isCopied, setCopied] = useState<boolean>();
  const text = strings();
  const result = textOfReport(report);
  return (
    <>
      <Button
        label={isCopied ? text.copied : text.copy}
        class="raised"
        aria-live="polite"
        onClick={() => copyText(result).then(setCopied)}
      />
      {isCopied === false && (
        <label>
          {text.copyByHand}
          <textarea readOnly rows={6} value={result} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
      )}
    </>
  );
}
