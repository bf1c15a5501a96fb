import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fittedName } from "#contract/api/fitted-name.ts";
import type { Site } from "#contract/api/site-schemas.ts";
import { displayName } from "#contract/messages/built-in-names.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { downloadStream } from "#ui/files/download.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Fields, Form, Submit } from "#ui/forms/form.tsx";
import { asName, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatCoordinate } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 1000;

export function SitesPanel(): JSX.Element {
  const { link } = useSession();
  const { stage } = link;
  const text = strings();
  const reading = usePoll(link, "sites", POLL_MS, () => stage.getSites());
  const sites = valueIn(reading)?.sites;
  const importing = useCommand();
  const pick = ([file]: File[]): void =>
    importing.run(() => stage.importSite({ query: { filename: file.name }, file }));
  return (
    <div class="panel-body compact">
      {reading && !sites && <p class="hint">{commonStrings().unknownOffline}</p>}
      {sites?.map((site) => (
        <SiteRow key={site.id} site={{ ...site, isActive: site.id === link.venue.value?.siteId }} />
      ))}
      <WhyNot needs="createSite" />
      <Allowed needs="createSite">
        <NameForm label={text.newName} action={text.add} submit={(name) => stage.createSite({ body: { name } })}>
          <FileButton label={text.import} accept=".zip" isBusy={importing.isRunning} onPick={pick} />
        </NameForm>
        <Refusal error={importing.error} />
      </Allowed>
    </div>
  );
}

function SiteRow({ site: { id, name: given, isActive, anchor, onlineMaps } }: { site: Site }): JSX.Element {
  const { stage } = useSession().link;
  const text = strings();
  const [isRenaming, setRenaming] = useState(false);
  const name = displayName("site", given, language.value);
  const params = { id };
  const place = anchor ? [anchor.latitude, anchor.longitude].map(formatCoordinate).join(", ") : text.noAnchor;
  const rename = (next: string): Promise<void> =>
    stage.renameSite({ params, body: { name: next } }).then(() => setRenaming(false));
  return (
    <section class="site-row" aria-label={name} aria-current={isActive}>
      <p>
        <b>{name}</b> <span class="hint">{isActive ? `${text.active} · ${place}` : place}</span>
      </p>
      {onlineMaps.length > 0 && <p class="hint">{text.onlineMaps(onlineMaps)}</p>}
      <div class="chips">
        {!isActive && (
          <CommandButton
            look="raised"
            label={text.switch}
            needs="activateSite"
            confirm={{ question: text.switchQuestion(name), consequence: text.switchConsequence }}
            run={() => stage.activateSite({ params })}
          />
        )}
        <CommandButton
          look="raised"
          label={text.rename}
          needs="renameSite"
          run={async () => setRenaming(!isRenaming)}
        />
        <CommandButton
          look="raised"
          label={text.copy}
          needs="createSite"
          run={() => stage.createSite({ body: { name: fittedName(text.copyName(name)) ?? name, copyOf: id } })}
        />
        <CommandButton
          look="raised"
          label={text.export}
          run={() => downloadStream(stage.siteUrl(id), (signal) => stage.exportSite({ params, signal }))}
        />
        {!isActive && (
          <CommandButton
            look="raised"
            label={text.delete}
            needs="deleteSite"
            confirm={{ question: text.deleteQuestion(name), consequence: text.deleteConsequence }}
            run={() => stage.deleteSite({ params })}
          />
        )}
      </div>
      {isRenaming && <NameForm label={text.name} saved={name} action={commonStrings().save} submit={rename} />}
    </section>
  );
}

interface NameFormProps {
  label: string;
  saved?: string;
  action: string;
  submit(name: string): Promise<unknown>;
  children?: JSX.Element;
}

function NameForm({ label, saved = "", action, submit, children }: NameFormProps): JSX.Element {
  const form = useForm(
    { name: { label, saved, parse: asName(strings().needsName) } },
    { submit: ({ name }) => submit(name) },
  );
  return (
    <Form class="field" submit={form.submit}>
      <div class="field-row">
        <Fields form={form} isInline />
      </div>
      <Alert text={form.errors.name} />
      <Refusal error={form.command.error} />
      <div class="chips">
        <Submit form={form} label={action} look={form.isEdited ? "primary" : "raised"} />
        {children}
      </div>
    </Form>
  );
}
