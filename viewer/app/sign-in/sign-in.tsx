import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { readPasted } from "#session/access/share-link.ts";
import { SettingsStore } from "#session/settings/store.ts";
import { useCommand } from "#ui/forms/command.tsx";
import { Form } from "#ui/forms/form.tsx";
import { errorText } from "#ui/language/messages.ts";
import { switchLanguage } from "#ui/language/strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

interface Props {
  wasRevoked: boolean;
  /** Why the link that opened the page did not sign it in. */
  linkFailure: unknown;
  /** `view` is the rest of a pasted link's fragment. */
  signIn(token: string, view: string): Promise<void>;
}

/** Fills the window, before the session exists. */
export function SignIn({ wasRevoked, linkFailure, signIn }: Props): JSX.Element {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [settings] = useState(() => new SettingsStore());
  const [lastTry, setLastTry] = useState<"sent" | "unreadable">();
  const command = useCommand();
  const chosen = settings.current.value.language;
  useLayoutEffect(() => field.current?.focus(), []);
  useLayoutEffect(() => switchLanguage(chosen), [chosen]);
  const submit = (): void => {
    const { token, rest } = readPasted(field.current?.value ?? "");
    setLastTry(token ? "sent" : "unreadable");
    if (token) command.run(() => signIn(token, rest));
  };
  const text = strings().signIn;
  const failure = lastTry ? command.error : linkFailure;
  const complaint = lastTry === "unreadable" ? text.noToken : failure !== undefined && errorText(failure);
  return (
    <main class="sign-in">
      <Form class="surface" submit={submit}>
        <h1>Swarmstage</h1>
        <h2 class="headline">{wasRevoked ? text.revoked : text.title}</h2>
        <p class="hint">{wasRevoked ? text.revokedHint : text.hint}</p>
        <div class="field">
          <label for={id}>{text.field}</label>
          <input
            ref={field}
            id={id}
            type="text"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            aria-invalid={!!complaint}
          />
        </div>
        <Alert text={complaint} />
        <div class="actions">
          <Button
            label={text.otherLanguage}
            onClick={() => settings.change({ language: chosen === "zh" ? "en" : "zh" })}
          />
          <button type="submit" class="primary" aria-busy={command.isRunning}>
            {text.title}
          </button>
        </div>
      </Form>
    </main>
  );
}
