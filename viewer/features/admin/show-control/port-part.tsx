import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { SettingFlag, ShowControl } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { messageText } from "#ui/language/messages.ts";
import { FlagNote } from "../flags/flag-note.tsx";
import { strings } from "./strings.ts";

interface Props {
  kind: keyof ShowControl;
  settings: ShowControl[keyof ShowControl];
}

interface PartProps extends Props {
  flags: SettingFlag[];
  children: ComponentChildren;
}

/** What timecode and OSC share: a switch, a port and its senders. The children are shown while it is on. */
export function PortPart({ kind, settings, flags, children }: PartProps): JSX.Element {
  const session = useSession();
  const { stage } = session.link;
  // The part is not there during an outage, and what was typed before it must be in sight afterwards.
  const [startsOpen] = useState(Object.keys(keptDraft(session, kind).peek()).length > 0);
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
      <FlagNote flags={flags.filter(({ setting }) => setting.startsWith(`${kind}.`))} />
      <details open={startsOpen}>
        <summary>{text.network}</summary>
        <PortForm kind={kind} settings={settings} />
      </details>
    </section>
  );
}

/** Sends only the fields that were typed in. */
function PortForm({ kind, settings }: Props): JSX.Element {
  const session = useSession();
  const text = strings();
  const isPort = (port: number): boolean => Number.isInteger(port) && port >= 1 && port <= 65_535;
  const form = useForm(
    {
      port: { label: text.port, saved: `${settings.port}`, parse: asNumber(text.badPort, isPort) },
      bind: {
        label: text.bind,
        saved: settings.bind,
        example: "0.0.0.0",
        parse: (bind: string) => bind.trim() || "0.0.0.0",
      },
      allow: {
        label: text.allow,
        saved: settings.allow.join(", "),
        example: "192.168.1.20, 10.0.0.0/24",
        parse: (list: string) => list.split(/[\s,;，；、]+/).filter(Boolean),
      },
    },
    {
      draft: keptDraft(session, kind),
      validatesEarly: true,
      submit: (_, edited) => session.link.stage.patchShowControl({ [kind]: edited }),
    },
  );
  return (
    <Form submit={form.submit}>
      <Allowed needs="patchShowControl">
        <div class="field-row">
          <Fields form={form} names={["port", "bind"]} />
        </div>
        <Fields form={form} names={["allow"]} />
        <Actions form={form} label={commonStrings().save} look="raised" disabled={!form.isEdited}>
          <p class="hint">{text.allowHint[kind]}</p>
        </Actions>
      </Allowed>
      <WhyNot needs="patchShowControl" />
    </Form>
  );
}
