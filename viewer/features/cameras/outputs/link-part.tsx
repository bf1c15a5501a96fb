import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { SCREEN_BACKGROUNDS } from "#contract/limits/api-enums.ts";
import type { QualityChoice } from "#contract/limits/picture.ts";
import type { ScreenBackground } from "#contract/limits/programme.ts";
import { shareAddresses } from "#session/access/share-link.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { QualitySelect } from "#session/controls/quality-select.tsx";
import { perSession, useSession } from "#session/session.ts";
import { Select } from "#ui/forms/choice.tsx";
import { unusedName } from "#ui/language/unused-name.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { copyText } from "#ui/widgets/clipboard.ts";
import { openProgramme, programmeLink } from "./programme-link.ts";
import { strings } from "./strings.ts";

/** Kept outside the panel: the gateway gives a token only once. */
const linkOf = perSession(() => ({
  background: signal<ScreenBackground>("sky"),
  quality: signal<QualityChoice>("auto"),
  token: signal<string | undefined>(),
}));

/** The link that a screen opens. */
export function LinkPart(): JSX.Element {
  const session = useSession();
  const { background, quality, token } = linkOf(session);
  const [copy, setCopy] = useState<{ link: string; isDone: boolean }>();
  const user = session.access.user.value;
  const [address] = shareAddresses(new URL(".", location.href).href, user?.addresses ?? []);
  const link = programmeLink(address, background.value, quality.value, token.value);
  const isCopied = copy?.link === link ? copy.isDone : undefined;
  const text = strings();
  return (
    <>
      <Select
        aria-label={text.background}
        options={SCREEN_BACKGROUNDS.all}
        value={background.value}
        names={(option) => text.backgroundOption(text.backgrounds[option])}
        onChange={(option) => (background.value = option)}
      />
      <QualitySelect value={quality.value} onChange={(choice) => (quality.value = choice)} />
      <div class="output-row">
        <input
          type="text"
          aria-label={text.link}
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button
          label={isCopied ? text.copied : text.copy}
          class="raised"
          onClick={async () => setCopy({ link, isDone: await copyText(link) })}
        />
        <Button label={text.open} class="raised" onClick={() => openProgramme(background.value, quality.value)} />
      </div>
      <Alert text={isCopied === false && text.notCopied} />
      {user?.requiresAuth && <SignInPart />}
    </>
  );
}

function SignInPart(): JSX.Element {
  const session = useSession();
  const { token } = linkOf(session);
  const { stage } = session.link;
  const text = strings();
  if (token.value) return <p class="hint">{text.signsIn}</p>;
  if (session.access.user.value?.role !== "admin") return <p class="hint">{text.needsSignIn}</p>;
  const makeToken = async (): Promise<void> => {
    const { tokens } = await stage.getTokens();
    const name = unusedName(tokens, (number) => `${text.tokenName} ${number}`);
    token.value = (await stage.createToken({ name, role: "viewer" })).token;
  };
  return (
    <CommandButton
      label={text.screenLink}
      hint={text.screenLinkHint}
      look="raised"
      needs="createToken"
      run={makeToken}
    />
  );
}
