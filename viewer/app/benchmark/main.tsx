import "#ui/theme.css";
import "./benchmark.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { SettingsStore } from "#session/settings/store.ts";
import { switchLanguage } from "#ui/language/strings.ts";
import { BenchmarkRun } from "./benchmark-run.ts";
import { ResultsPage } from "./results-page.tsx";
import { BenchmarkRunner } from "./runner.ts";
import { strings } from "./strings.ts";

switchLanguage(new SettingsStore().current.value.language);
effect(() => {
  document.title = strings().title;
});

const runner = new BenchmarkRunner();
const root = document.createElement("div");
document.body.append(runner.view.canvas, root);
render(<ResultsPage benchmark={new BenchmarkRun(runner)} />, root);
