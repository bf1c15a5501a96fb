import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CreatedToken, Role, Session, TokenInfo } from "#client/index.ts";
import { ROLES } from "#contract/limits/api-enums.ts";
import { accessStrings } from "#session/access/strings.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { perSession, useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asName, useForm } from "#ui/forms/use-form.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import { signOutCommand } from "./actions.tsx";
import { HoldPart } from "./hold.tsx";
import { LockPart } from "./lock.tsx";
import { newTokenOf } from "./new-token.ts";
import { strings } from "./strings.ts";

const roleOf = perSession(() => signal<Role>("viewer"));
const POLL_MS = 3000;

export function PeopleTab(): JSX.Element {
  const user = useSession().access.user.value;
  if (!user) return <p class="hint">{commonStrings().unknownOffline}</p>;
  return (
    <>
      <Myself user={user} />
      <HoldPart />
      <LockPart />
      {user.role === "admin" ? <Tokens myId={user.id} /> : <p class="part hint">{strings().tokens.adminsOnly}</p>}
    </>
  );
}

function Myself({ user }: { user: Session }): JSX.Element {
  const session = useSession();
  const text = strings();
  if (!user.requiresAuth) return <p class="hint">{text.open}</p>;
  return (
    <div class="person">
      <div>
        <p class="headline">{user.name}</p>
        <p class="hint">{rightsOf(user)}</p>
      </div>
      <CommandButton {...signOutCommand(session)} look="raised" />
    </div>
  );
}

function Tokens({ myId }: { myId: string }): JSX.Element {
  const { link } = useSession();
  /** Each change restarts the poll. Until that answers, the locally updated list is shown. */
  const [changed, setChanged] = useState<{ count: number; tokens?: TokenInfo[] }>({ count: 0 });
  const reading = usePoll(link, changed.count, POLL_MS, () => link.stage.getTokens());
  const tokens = reading ? valueIn(reading)?.tokens : changed.tokens;
  const change = (next: TokenInfo[] = []): void => setChanged(({ count }) => ({ count: count + 1, tokens: next }));
  const revoke = async (id: string): Promise<void> => {
    await link.stage.deleteToken(id);
    change(tokens?.filter((token) => token.id !== id));
  };
  const onMade = ({ token: _secret, ...made }: CreatedToken): void => change([...(tokens ?? []), made]);
  const text = strings().tokens;
  return (
    <>
      <section class="part">
        <h3>{text.title}</h3>
        <PollFailure reading={reading} />
        {tokens?.length === 0 && <p class="hint">{text.none}</p>}
        {tokens?.map((token) => (
          <article key={token.id} class="person" aria-label={token.name}>
            <div>
              <b>{token.name}</b>
              <p class="hint">
                {rightsOf(token)}
                {token.id === myId && ` · ${text.you}`}
              </p>
            </div>
            <CommandButton
              label={text.revoke}
              confirm={{
                question: text.revokeQuestion(token.name),
                consequence: token.id === myId ? text.revokeOwn : text.revokeConsequence,
              }}
              run={() => revoke(token.id)}
            />
          </article>
        ))}
      </section>
      <TokenForm onMade={onMade} />
    </>
  );
}

function rightsOf({ role, droneIds }: Pick<TokenInfo, "role" | "droneIds">): string {
  const name = accessStrings().roles[role];
  return droneIds ? `${name} · ${strings().drones(droneIds)}` : name;
}

function TokenForm({ onMade }: { onMade(token: CreatedToken): void }): JSX.Element {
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

// A token is shown only once, so its dialog loads with the page that makes it.
export { ShareDialog } from "./share-dialog.tsx";
