import { signal } from "@preact/signals";
import type { ComponentProps, JSX } from "preact";
import { reloadPage, tellOtherTabs } from "#session/access/sign-out.ts";
import type { Action } from "#session/layout/action.ts";
import { perSession, type Session, useSession } from "#session/session.ts";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { strings } from "./strings.ts";

/** A command of the People page, which the palette offers too. */
export interface Command extends Action {
  /** Asks this first. */
  confirm?: { question: string; consequence: string } | undefined;
  run(): Promise<unknown>;
}

const questionOf = perSession(() => signal<ComponentProps<typeof Confirm> | undefined>());

/** What this station can do about control just now. Empty while that is unknown. */
export function controlCommands({ access, link }: Session): Command[] {
  const { stage } = link;
  const text = strings().hold;
  const command = access.command.value;
  if (!command || !link.connected.value) return [];
  const { hold, askers } = command;
  if (!hold) return [{ label: text.take, detail: text.takeHint, needs: "takeHold", run: () => stage.takeHold() }];
  if (access.isMine(hold)) return [{ label: text.release, needs: "releaseHold", run: () => stage.releaseHold() }];
  const ask: Command = askers.some((asker) => access.isMine(asker))
    ? { label: text.withdraw, needs: "releaseHold", run: () => stage.releaseHold() }
    : { label: text.ask, needs: "askForHold", run: () => stage.askForHold() };
  const seize: Command = {
    label: text.seize,
    needs: { endpoint: "takeHold", role: "admin" },
    confirm: text.seizeQuestion(hold.name),
    run: () => stage.takeHold({ force: true }),
  };
  return [ask, seize];
}

export function lockCommand({ access, link: { stage } }: Session): Command {
  const text = strings().lock;
  return access.command.value?.lock
    ? { label: text.unlock, needs: "unlock", confirm: text.unlockQuestion, run: () => stage.unlock() }
    : { label: text.lock, needs: "lock", run: () => stage.lock() };
}

export function signOutCommand({ link }: Session): Command {
  const run = async (): Promise<void> => {
    await link.stage.signOut();
    tellOtherTabs(null);
    reloadPage({ wasRevoked: false });
  };
  return { label: strings().signOut, confirm: strings().signOutQuestion, run };
}

export function peopleActions(session: Session): Action[] {
  const commands = [...controlCommands(session), lockCommand(session)];
  if (session.access.user.value?.requiresAuth) commands.push(signOutCommand(session));
  return [
    ...commands.map((command) => ({ ...command, run: () => runIfConfirmed(session, command) })),
    { label: strings().tokens.new, needs: "createToken", run: () => session.layout.show("people") },
  ];
}

/** The question that an action from the palette asks. */
export function ActionQuestion(): JSX.Element | null {
  const question = questionOf(useSession()).value;
  return question ? <Confirm {...question} /> : null;
}

async function runIfConfirmed(session: Session, { label, confirm, run }: Command): Promise<void> {
  if (confirm) {
    const question = questionOf(session);
    const isConfirmed = await new Promise((onAnswer) => (question.value = { ...confirm, action: label, onAnswer }));
    question.value = undefined;
    if (!isConfirmed) return;
  }
  await run();
}
