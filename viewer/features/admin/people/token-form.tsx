import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { CreatedToken, Role } from "#client/index.ts";
import { ROLES } from "#contract/limits/api-enums.ts";
import { accessStrings } from "#session/access/strings.ts";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { perSession, useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asName, useForm } from "#ui/forms/use-form.ts";
import { newTokenOf } from "./share-dialog.tsx";
import { strings } from "./strings.ts";

const roleOf = perSession(() => signal<Role>("viewer"));

export function TokenForm({ onMade }: { onMade(token: CreatedToken): void }): JSX.Element {
  const session = useSession();
  const role = roleOf(session).value;
  const { tokens: text, roleHints } = strings();
  const form = useForm(
    {
      name: { label: text.name, example: text.nameExample, parse: asName(text.noName) },
      ids: { label: text.ids, example: "1,5-9" },
    },
    {
      draft: keptDraft(session, "token"),
      async submit({ name, ids }) {
        // A Chinese keyboard gives full-width digits and commas.
        const droneIds = role === "operator" ? ids.normalize("NFKC").trim() : "";
        const made = await session.link.stage.createToken({ name, role, droneIds: droneIds || undefined });
        newTokenOf(session).value = made;
        onMade(made);
      },
    },
  );
  return (
    <Form class="part" submit={form.submit}>
      <h3>{text.new}</h3>
      <Fields form={form} names={["name"]} />
      <div class="field">
        <Choice
          label={text.role}
          options={ROLES.all}
          names={accessStrings().roles}
          value={role}
          onChange={(chosen) => (roleOf(session).value = chosen)}
        />
        <p class="hint">{roleHints[role]}</p>
      </div>
      {role === "operator" && <Fields form={form} names={["ids"]} />}
      <Actions form={form} label={text.make} />
    </Form>
  );
}
