import "../shell/theme.css";
import "./benchmark.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { language } from "../language/strings.ts";
import { SettingsStore } from "../settings/store.ts";
import { Sheet } from "./sheet.tsx";
import { strings } from "./strings.ts";
import { TestStand } from "./test-stand.ts";
import { Trial } from "./trial.ts";

language.value = new SettingsStore(() => localStorage, navigator.language).current.value.language;
effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
  document.title = strings().title;
});

const stand = new TestStand();
const root = document.createElement("div");
document.body.append(stand.view.canvas, root);
render(<Sheet trial={new Trial(stand)} hasGraphics={stand.view.graphics.value !== "missing"} />, root);
