import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useScene } from "#scene/scene.ts";
import { Button } from "#ui/widgets/button.tsx";
import { copyText } from "#ui/widgets/clipboard.ts";
import { remoteControlOf } from "./remote-control.ts";
import { strings } from "./strings.ts";

const CONFIRM_FOR_MS = 2000;

/** Where the browser refuses to copy, the link is shown instead. */
export function CopyLink(): JSX.Element {
  const scene = useScene();
  const [outcome, setOutcome] = useState<{ link: string; isCopied: boolean }>();
  const text = strings();
  const onClick = async (): Promise<void> => {
    const link = remoteControlOf(scene).link();
    const isCopied = await copyText(link);
    setOutcome({ link, isCopied });
    if (isCopied) setTimeout(() => setOutcome(undefined), CONFIRM_FOR_MS);
  };
  return (
    <>
      <Button
        label={outcome?.isCopied ? text.copied : text.copyLink}
        class="raised"
        aria-live="polite"
        onClick={onClick}
      />
      {outcome?.isCopied === false && (
        <label class="field copy-by-hand">
          {text.copyByHand}
          <input type="text" readOnly value={outcome.link} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
    </>
  );
}
