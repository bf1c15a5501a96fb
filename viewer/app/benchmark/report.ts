import { formatCount, NO_VALUE } from "#ui/language/quantities.ts";
import { isCapped, isSoftware, type Machine, type Result, SIZES } from "./results.ts";
import { strings } from "./strings.ts";

/** The results as text, shared by the page and the clipboard. */
export interface Report {
  facts: [name: string, value: string][];
  columns: string[];
  rows: string[][];
  software: string | undefined;
  capped: string | undefined;
}

export function reportOf(machine: Machine | undefined, results: Result[]): Report {
  const text = strings();
  const refresh = machine ? `${Math.round(machine.refreshHz)} Hz` : NO_VALUE;
  const capped = results.map((result) => machine && isCapped(result, machine));
  const rows = SIZES.map(({ drones, publishedFps }, index) => {
    const result = results.at(index);
    return [
      formatCount(drones),
      result ? `${result.fps.toFixed(1)} fps${capped[index] ? "*" : ""}` : NO_VALUE,
      publishedFps ? `${publishedFps} fps` : NO_VALUE,
      result ? `${result.frameMs.map((timeMs) => timeMs.toFixed(1)).join(" / ")} ms` : NO_VALUE,
      result ? `${result.mainThreadMs.toFixed(2)} ms` : NO_VALUE,
      result ? `${result.drawMs.toFixed(1)} ms` : NO_VALUE,
    ];
  });
  return {
    facts: [
      [text.gpu, machine?.gpu ?? NO_VALUE],
      [text.resolution, machine ? `${machine.widthPx} × ${machine.heightPx}` : NO_VALUE],
      [text.refresh, refresh],
    ],
    columns: text.columns,
    rows,
    software: machine && isSoftware(machine) ? text.software : undefined,
    capped: capped.includes(true) ? `* ${text.capped(refresh)}` : undefined,
  };
}

/** As Markdown, which also reads well as plain text. */
export function textOfReport({ facts, columns, rows, software, capped }: Report): string {
  const text = strings();
  const list = [...facts, [text.browser, navigator.userAgent]].map(([name, value]) => `- ${name}: ${value}`);
  const table = [columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  const paragraphs = [text.title, list.join("\n"), table.join("\n"), software, capped, text.published];
  return paragraphs.filter(Boolean).join("\n\n");
}
