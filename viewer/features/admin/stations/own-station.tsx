import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { StationInfo } from "#client/index.ts";
import { STATION_NAME_LENGTH } from "#contract/stream/station-label.ts";
import { useSession } from "#session/session.ts";
import { TextField } from "#ui/forms/text-field.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { enterKiosk } from "../kiosk/feature.tsx";
import { CopyLink } from "./copy-link.tsx";
import { Figures } from "./station-card.tsx";
import { strings } from "./strings.ts";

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
