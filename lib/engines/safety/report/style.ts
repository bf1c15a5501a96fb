import { Html } from "./markup/html.ts";

/** For paper first. Lines and shapes differ as well as colours, so it reads in black and white. */
export const STYLE = new Html(`
:root { --ink: #18212f; --soft: #566173; --rule: #d8dde5; --accent: #1d5bb8; --good: #17683f; --bad: #b3261e; }
@page { size: A4; margin: 15mm 15mm 17mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif; color: #566173; } }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
html { color-scheme: light; color: var(--ink); font-variant-numeric: tabular-nums;
  font: 9.5pt/1.45 system-ui, "Segoe UI", Helvetica, Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
body { margin: 0; }
@media screen {
  html { background: #eceff3; }
  main { max-width: 210mm; margin: 24px auto; padding: min(15mm, 4vw); background: #fff; box-shadow: 0 1px 6px #0002; }
  section { overflow-x: auto; }
}
.masthead { display: flex; justify-content: space-between; margin: 0; padding-bottom: 6px; border-bottom: 2px solid var(--ink); font-weight: 600; }
.masthead span + span { color: var(--soft); font-weight: 400; }
h1 { margin: 16px 0 10px; font-size: 21pt; line-height: 1.2; }
h2 { margin: 22px 0 8px; font-size: 12pt; break-after: avoid; }
h1, td, dd, li { overflow-wrap: anywhere; }
p, ul { margin: 6px 0; }
.note { color: var(--soft); font-size: 8.5pt; }
h2 + .note { break-after: avoid; }
.trouble { color: var(--bad); }
.facts { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 0 0 10px; break-inside: avoid; }
dt { color: var(--soft); font-size: 8.5pt; }
dd { margin: 0; font-weight: 600; }
code { font: 9pt ui-monospace, Menlo, Consolas, monospace; }
.simulated { margin: 14px 0; padding: 6px 16px 2px; border: 2px dashed var(--accent); border-radius: 6px; break-inside: avoid; }
.simulated strong { margin-right: 8px; color: var(--accent); font-size: 15pt; letter-spacing: 0.06em; }
.verdict { display: flex; gap: 14px; align-items: center; margin: 16px 0 8px; padding: 12px 16px; border: 1px solid var(--tone); border-radius: 6px; }
.verdict.passed { --tone: var(--good); background: #f0f8f3; }
.verdict.failed { --tone: var(--bad); background: #fdf3f2; }
.verdict.incomplete { --tone: #855a00; background: #fff9ea; }
.verdict svg { flex: none; width: 38px; fill: none; stroke: var(--tone); stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
.verdict div > strong { color: var(--tone); font-size: 15pt; line-height: 1.2; }
.verdict p { margin: 0; }
table { width: 100%; border-collapse: collapse; font-size: 9pt; }
th { color: var(--soft); font-size: 8.5pt; font-weight: 600; white-space: nowrap; border-bottom: 1px solid var(--ink); }
td { border-bottom: 1px solid var(--rule); }
th, td { padding: 3.5px 8px; text-align: left; vertical-align: top; }
th:first-child, td:first-child { padding-left: 0; }
th:last-child, td:last-child { padding-right: 0; }
tr, figure, .together { break-inside: avoid; }
.number { text-align: right; white-space: nowrap; }
.number + :not(.number) { padding-left: 24px; }
ul { padding-left: 18px; }
figure { margin: 0 0 8px; }
figcaption { display: flex; justify-content: space-between; font-weight: 600; }
figcaption span + span { color: var(--soft); font-weight: 400; }
figure > svg { display: block; width: 100%; }
svg text { font-size: 10px; fill: var(--soft); }
.grid { stroke: #e6e9ee; fill: none; }
.curve { stroke: var(--accent); stroke-width: 1.4; fill: none; stroke-linejoin: round; stroke-linecap: round; }
.bound { stroke: var(--ink); stroke-dasharray: 5 3; }
.beyond { fill: #18212f0d; }
.breach { fill: var(--bad); }
.map { border: 1px solid var(--rule); border-radius: 4px; }
.outline { fill: #1d5bb81a; stroke: var(--accent); stroke-width: 1; stroke-linejoin: round; }
.starts { stroke: var(--ink); stroke-linecap: round; }
.keepIn { fill: none; stroke: var(--ink); stroke-width: 1.4; stroke-dasharray: 7 4; }
.keepOut { fill: url(#hatch); stroke: var(--ink); stroke-width: 1.2; }
.ink { stroke: var(--ink); stroke-width: 1.2; fill: none; }
.mark { stroke: var(--bad); stroke-width: 1.6; fill: none; }
svg .label { font-weight: 600; fill: var(--ink); stroke: #fff; stroke-width: 3; paint-order: stroke; stroke-linejoin: round; }
svg .label.trouble { fill: var(--bad); }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; padding: 0; list-style: none; color: var(--soft); font-size: 8.5pt; }
.legend svg { width: 20px; height: 12px; margin-right: 5px; vertical-align: -2px; }
`);
