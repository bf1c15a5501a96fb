import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import type { Shortcut } from "#ui/layout/shortcut.ts";
import { FeaturesContext } from "./console.tsx";
import { shortcutTo } from "./shortcuts.ts";

const KEY_CAPS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
  Escape: "Esc",
};

export const help: Feature = ({ session }) => ({
  panels: [
    {
      id: "keys",
      dock: "right",
      key: "?",
      icon: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M7.8 8a2.2 2.2 0 1 1 3.3 1.9c-.7.4-1.1.8-1.1 1.6M10 14v.1",
      title: () => commonStrings().keys,
      Body: Help,
    },
  ],
  shortcuts: [
    {
      keys: ["h"],
      label: () => commonStrings().hidePanels,
      run() {
        const { panelsHidden } = session.layout;
        panelsHidden.value = !panelsHidden.value;
      },
    },
  ],
});

function Help(): JSX.Element {
  const { layout } = useSession();
  const features = useContext(FeaturesContext);
  const panels = features.flatMap(({ panels = [] }) => panels);
  const text = commonStrings();
  return (
    <div class="panel-body">
      <p class="hint">{text.gestures}</p>
      <KeyList shortcuts={features.flatMap(({ shortcuts = [] }) => shortcuts)} />
      <section class="part">
        <h3>{text.panels}</h3>
        <KeyList shortcuts={panels.map((panel) => shortcutTo(panel, layout))} />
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
              <kbd key={key}>{key === " " ? commonStrings().space : (KEY_CAPS[key] ?? key.toUpperCase())}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
