import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Shortcut } from "#session/layout/shortcut.ts";
import { useSession } from "#session/session.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { FeaturesContext } from "./features-context.tsx";
import { panelShortcuts } from "./shortcuts.ts";
import { strings } from "./strings.ts";

const KEY_CAPS: Record<string, string> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
  Escape: "Esc",
};

export function KeysPage(): JSX.Element {
  const { layout } = useSession();
  const features = useContext(FeaturesContext);
  const text = strings();
  return (
    <>
      <p class="hint">{text.gestures}</p>
      <KeyList shortcuts={features.flatMap(({ shortcuts = [] }) => shortcuts)} />
      <section class="part">
        <h3>{text.panels}</h3>
        <KeyList shortcuts={panelShortcuts(layout)} />
      </section>
      <a class="button" href="benchmark.html" target="_blank" rel="noopener">
        {text.benchmark}
      </a>
    </>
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
              <kbd key={key}>
                {key === " "
                  ? commonStrings().space
                  : (KEY_CAPS[key] ?? key.replace(/(?<=^|\+)[a-z]$/, (letter) => letter.toUpperCase()))}
              </kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
