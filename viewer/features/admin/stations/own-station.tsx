import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { StationInfo } from "#client/index.ts";
import { STATION_NAME_LENGTH } from "#contract/stream/station-label.ts";
import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { TextField } from "#ui/forms/text-field.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { copyText } from "#ui/widgets/clipboard.ts";
import { enterKiosk } from "../kiosk/feature.tsx";
import { remoteControlOf } from "./remote-control.ts";
import { Figures } from "./station-card.tsx";
import { strings } from "./strings.ts";

const CONFIRM_FOR_MS = 2000;

export function OwnStation({ info }: { info: StationInfo | undefined }): JSX.Element {
  const session = useSession();
  const { identity } = session.link;
  const [draft, setDraft] = useState<string>();
  const text = strings();
  return (
    <>
      <div class="field">
        <TextField
          label={text.ownName}
          maxLength={STATION_NAME_LENGTH}
          value={draft ?? identity.name.value}
          onInput={(value) => {
            setDraft(value);
            identity.rename(value);
          }}
          onBlur={() => setDraft(undefined)}
        />
        {info && <Figures info={info} />}
      </div>
      <div class="field">
        <div class="chips">
          <CopyLink />
          <Button label={text.enterKiosk} class="raised" onClick={() => enterKiosk(session)} />
        </div>
        <p class="hint">{text.kioskHint}</p>
      </div>
    </>
  );
}

/** Where the browser refuses to copy, the link is shown instead. */
function CopyLink(): JSX.Element {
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
