import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

export function AdvancedPage(): JSX.Element {
  const { link } = useSession();
  const text = strings();
  return (
    <>
      <section class="part">
        <h3>{text.sync}</h3>
        <p class="hint">{text.syncHint}</p>
        <div class="chips">
          <Button
            label={link.syncing.value ? text.stopSync : text.startSync}
            class="raised"
            onClick={() => link.toggleSync()}
          />
        </div>
      </section>
      <section class="part">
        <h3>{text.refresh}</h3>
        <p class="hint">{text.refreshHint}</p>
        <div class="chips">
          <Button label={text.refresh} class="raised" onClick={() => link.refresh()} />
        </div>
      </section>
    </>
  );
}
