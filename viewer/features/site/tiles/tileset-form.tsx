import { useScene } from "#scene/scene.ts";
import { useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Fields, Form, Submit } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { messageText } from "#ui/language/messages.ts";
import { Button } from "#ui/widgets/button.tsx";
import "./tiles.css";
import type { JSX } from "preact";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { formatBytes } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";
import { tilesOf } from "./tiles-state.ts";
import { tilesetFormOf } from "./tileset-form-state.ts";

export function TilesetForm(): JSX.Element {
  const scene = useScene();
  const { name, asset, complaint } = tilesOf(scene);
  const text = strings();
  return (
    <div class="tileset">
      {name.value ? (
        <p>
          <b>{name.value}</b> {asset.value && <span class="hint">{formatBytes(asset.value.sizeBytes)}</span>}
        </p>
      ) : (
        <p class="hint">{text.empty}</p>
      )}
      {[complaint.value, ...(asset.value?.notes.map(messageText) ?? [])].filter(Boolean).map((warning) => (
        <p key={warning} class="hint warning">
          {warning}
        </p>
      ))}
      <Allowed needs="patchVenue">
        <FileButtons name={name.value} />
        <Settings />
      </Allowed>
    </div>
  );
}

function FileButtons({ name }: { name: string }): JSX.Element {
  const form = tilesetFormOf(useSession());
  const command = useCommand();
  const uploading = form.uploading.value;
  const text = strings();
  return (
    <>
      <div class="chips">
        <FileButton
          label={name ? text.replace : text.upload}
          accept=".zip,.3tz"
          isBusy={!!uploading}
          onPick={([file]) => command.run(() => form.upload(file))}
        />
        {uploading && <Button label={text.cancel} class="raised" onClick={() => uploading.abort()} />}
        {name && !uploading && (
          <CommandButton
            label={text.remove}
            look="raised"
            confirm={{ question: text.removeQuestion(name), consequence: text.removeConsequence }}
            run={() => form.remove()}
          />
        )}
      </div>
      <Refusal error={command.error} />
    </>
  );
}

/** An uploaded tileset is removed, which asks first, before an address can take its place. */
function Settings(): JSX.Element {
  const session = useSession();
  const state = tilesetFormOf(session);
  const tileset = session.link.venue.value?.tileset;
  const text = strings();
  const parse = asNumber(text.badNumber);
  const form = useForm(
    {
      url: {
        label: text.address,
        example: "https://…/tileset.json",
        saved: tileset?.url ?? "",
        parse: (url: string) => url.trim(),
      },
      geoidOffsetM: { label: text.geoidOffset, unit: "m", saved: `${tileset?.geoidOffsetM ?? 0}`, parse },
      errorPx: { label: text.error, unit: "px", saved: `${tileset?.errorPx ?? 0}`, parse },
    },
    {
      draft: state.draft,
      validatesEarly: true,
      submit: (_, edited) => state.change(edited),
    },
  );
  const numberRow = (name: "geoidOffsetM" | "errorPx", hint: string): JSX.Element => (
    <div>
      <Fields form={form} names={[name]} />
      {!form.errors[name] && <p class="hint">{hint}</p>}
    </div>
  );
  return (
    <Form submit={form.submit}>
      {!tileset?.assetId && <Fields form={form} names={["url"]} />}
      {tileset && numberRow("geoidOffsetM", text.geoidHint)}
      {tileset && numberRow("errorPx", text.errorHint)}
      <div class="chips">
        <Submit form={form} label={text.apply} look="raised" disabled={!form.isEdited || !form.values} />
      </div>
      <Refusal error={form.command.error} />
    </Form>
  );
}
