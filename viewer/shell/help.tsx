import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { FeaturesContext } from "./console.tsx";
import type { Feature, Shortcut } from "./feature.ts";
import { shortcutTo } from "./shortcuts.ts";
import { strings } from "./strings.ts";

const KEY_CAPS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
  Escape: "Esc",
};

export const shell: Feature = {
  panels: [
    {
      id: "keys",
      dock: "right",
      key: "?",
      icon: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M7.8 8a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.6M10 14v.1",
      title: () => strings().keys,
      Body: Help,
    },
  ],
  shortcuts: [
    {
      keys: ["h"],
      label: () => strings().hidePanels,
      run({ layout }) {
        layout.bare.value = !layout.bare.value;
      },
    },
  ],
};

function Help(): JSX.Element {
  const features = useContext(FeaturesContext);
  const panels = features.flatMap(({ panels = [] }) => panels);
  const text = strings();
  return (
    <div class="panel-body">
      <p class="hint">{text.gestures}</p>
      <KeyList shortcuts={features.flatMap(({ shortcuts = [] }) => shortcuts)} />
      <section class="part">
        <h3>{text.panels}</h3>
        <KeyList shortcuts={panels.map(shortcutTo)} />
      </section>
      <a class="button" href="benchmark.html" target="_blank" rel="noopener">
        {text.benchmark}
      </a>
    </div>
  );
}

function KeyList({ shortcuts }: { shortcuts: Shortcut[] }): JSX.Element {
  return (
    <dl class="facts">
      {shortcuts.map(({ keys, label }) => (
        <div key={keys.join()}>
          <dt>{label()}</dt>
          <dd>
            {keys.map((key) => (
              <kbd key={key}>{key === " " ? strings().space : (KEY_CAPS[key] ?? key.toUpperCase())}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
