import type { JSX } from "preact";
import type { ShowSummary } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, optional, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { hasOwnJob, ownJobOf, startJob } from "../jobs/own-job.ts";
import { strings } from "./strings.ts";

export function BakeForm({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const session = useSession();
  const { link } = session;
  const text = strings();
  const parse = optional(asNumber(text.badTolerance, (toleranceCm) => toleranceCm >= 0));
  const submit = (options: { toleranceCm: number | undefined }): void => {
    void startJob(session, { kind: "bake", name: distinctName(link, show) }, async (signal) => {
      ownJobOf(session).baked.value = await link.stage.bakeShow(show.id, options, { signal });
    });
    onClose();
  };
  const toleranceCm = { label: text.tolerance, example: text.usualTolerance, parse };
  const form = useForm({ toleranceCm }, { submit, validatesEarly: true });
  return (
    <Form class="part" submit={form.submit}>
      <Fields form={form} />
      <p class="hint">{text.bakeHint}</p>
      <Actions form={form} label={text.bake} disabled={!form.values || hasOwnJob(session)}>
        <Button label={commonStrings().cancel} onClick={onClose} />
      </Actions>
    </Form>
  );
}
