import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CreatedToken, Session, TokenInfo } from "#client/index.ts";
import { usePoll, valueIn } from "../link/use-poll.ts";
import { CommandButton } from "../shell/command.tsx";
import { strings as shellStrings } from "../shell/strings.ts";
import { Unread } from "../shell/unread.tsx";
import { useStation } from "../station.ts";
import { leave } from "./entrance.tsx";
import { HoldPart } from "./hold.tsx";
import { LockPart } from "./lock.tsx";
import { strings } from "./strings.ts";
import { tellOtherTabs } from "./tabs.ts";
import { TokenForm } from "./token-form.tsx";

const POLL_MS = 3000;

export function PeopleTab(): JSX.Element {
  const session = useStation().access.session.value;
  if (!session) return <p class="hint">{shellStrings().unknownOffline}</p>;
  return (
    <>
      <Myself session={session} />
      <HoldPart />
      <LockPart />
      {session.role === "admin" ? <Tokens myId={session.id} /> : <p class="part hint">{strings().tokens.adminsOnly}</p>}
    </>
  );
}

function Myself({ session }: { session: Session }): JSX.Element {
  const { stage } = useStation().link;
  const text = strings();
  if (!session.requiresAuth) return <p class="hint">{text.open}</p>;
  const signOut = async (): Promise<void> => {
    await stage.signOut();
    tellOtherTabs(null);
    leave({ wasRevoked: false });
  };
  return (
    <div class="person">
      <div>
        <p class="headline">{session.name}</p>
        <p class="hint">{rightsOf(session)}</p>
      </div>
      <CommandButton label={text.signOut} look="raised" confirm={text.signOutQuestion} run={signOut} />
    </div>
  );
}

function Tokens({ myId }: { myId: string }): JSX.Element {
  const { link } = useStation();
  /** Each change here starts a new reading. Until it comes, the list that the change led to stands. */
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
        <Unread reading={reading} />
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
  const text = strings();
  return droneIds ? `${text.roles[role]} · ${text.drones(droneIds)}` : text.roles[role];
}
