import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Shortcut } from "#session/layout/shortcut.ts";
import { useSession } from "#session/session.ts";
import { FeaturesContext } from "./features-context.tsx";
import { KeyCap } from "./key-cap.tsx";
import { panelShortcuts } from "./shortcuts.ts";
import { strings } from "./strings.ts";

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
              <KeyCap key={key} name={key} />
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
