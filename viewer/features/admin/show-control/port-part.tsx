import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowControl } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { messageText } from "#ui/language/messages.ts";
import { numberFromText } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

interface Props {
  kind: keyof ShowControl;
  settings: ShowControl[keyof ShowControl];
}

type Draft = Partial<Record<"port" | "bind" | "allow", string>>;

/** What timecode and OSC share: a switch, a port and its senders. The children are shown while it is on. */
export function PortPart({ kind, settings, children }: Props & { children: ComponentChildren }): JSX.Element {
  const { stage } = useSession().link;
  const command = useCommand();
  const text = strings();
  return (
    <section class="part show-control" aria-label={text[kind]}>
      <h3>{text[kind]}</h3>
      <Allowed needs="patchShowControl">
        <Check
          label={text.receive[kind]}
          checked={settings.enabled}
          onChange={(enabled) => command.run(() => stage.patchShowControl({ [kind]: { enabled } }))}
        />
      </Allowed>
      <Refusal error={command.error} />
      {settings.status.failureNote && <p class="error">{messageText(settings.status.failureNote)}</p>}
      {settings.enabled ? children : <p class="hint">{text.off[kind]}</p>}
      <details>
        <summary>{text.network}</summary>
        <PortForm kind={kind} settings={settings} />
      </details>
    </section>
  );
}

/** Sends only the fields that were typed in. */
function PortForm({ kind, settings }: Props): JSX.Element {
  const { stage } = useSession().link;
  const [draft, setDraft] = useState<Draft>({});
  const command = useCommand();
  const text = strings();
  const port = draft.port === undefined ? undefined : numberFromText(draft.port);
  const isPortBad = port !== undefined && !(Number.isInteger(port) && port >= 1 && port <= 65_535);
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    if (isPortBad) return;
    const bind = draft.bind === undefined ? undefined : draft.bind.trim() || "0.0.0.0";
    const allow = draft.allow?.split(/[\s,;，；、]+/).filter(Boolean);
    command.run(() => stage.patchShowControl({ [kind]: { port, bind, allow } }).then(() => setDraft({})));
  };
  const field = (name: keyof Draft, value: string, example: string, complaint: string | false = false): JSX.Element => (
    <TextField
      {...{ label: text[name], value: draft[name] ?? value, example, complaint }}
      onInput={(typed) => setDraft({ ...draft, [name]: typed })}
    />
  );
  return (
    <form onSubmit={onSubmit}>
      <Allowed needs="patchShowControl">
        <div class="field-row">
          {field("port", `${settings.port}`, "", isPortBad && text.badPort)}
          {field("bind", settings.bind, "0.0.0.0")}
        </div>
        {field("allow", settings.allow.join(", "), "192.168.1.20, 10.0.0.0/24")}
        <div class="actions">
          <p class="hint">{text.allowHint[kind]}</p>
          <button type="submit" class="raised" disabled={Object.keys(draft).length === 0} aria-busy={command.isRunning}>
            {text.save}
          </button>
        </div>
      </Allowed>
      <WhyNot needs="patchShowControl" />
      <Refusal error={command.error} />
    </form>
  );
}
