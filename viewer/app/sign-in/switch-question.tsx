import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "#client/index.ts";
import { accessStrings } from "#session/access/strings.ts";
import { SettingsStore } from "#session/settings/store.ts";
import { switchLanguage } from "#ui/language/strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

interface Props {
  present: Session;
  /** The user that the page's link would sign in. */
  invited: Session;
  onAnswer(switches: boolean): void;
}

/** Fills the window, before the session exists. */
export function SwitchQuestion({ present, invited, onAnswer }: Props): JSX.Element {
  const stay = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    switchLanguage(new SettingsStore().current.value.language);
    stay.current?.focus();
  }, []);
  const text = strings().switching;
  const { roles } = accessStrings();
  return (
    <main class="sign-in">
      <form class="surface" aria-label={text.question(invited.name)}>
        <h1>Swarmstage</h1>
        <h2 class="headline">{text.question(invited.name)}</h2>
        <p class="hint">{text.consequence(present.name, invited.name, roles[invited.role])}</p>
        <div class="actions">
          <button ref={stay} type="button" onClick={() => onAnswer(false)}>
            {text.stay}
          </button>
          <Button label={text.accept} class="primary" onClick={() => onAnswer(true)} />
        </div>
      </form>
    </main>
  );
}
