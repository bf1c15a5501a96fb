import { create } from "@bufbuild/protobuf";
import { describe, expect, it } from "vitest";
import { generalMessages } from "#contract/messages/general.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { HoldCommandSchema, LockCommandSchema, Role } from "#proto";
import { CommandStore } from "./command-store.ts";
import { claimants } from "./hold.ts";

function openStore(save = async () => {}) {
  const lapses: string[] = [];
  const commands = new CommandStore(
    { initial: undefined, save },
    { onChange() {}, onLapse: async ({ name }, reason) => void lapses.push(`${name} ${reason}`) },
  );
  const actor = (id: string) => ({ id, name: id.toUpperCase(), role: id === "admin" ? Role.ADMIN : Role.OPERATOR });
  const command = (id: string, action: object) =>
    commands.commandHold(create(HoldCommandSchema, { actor: actor(id), action: action as never }));
  return {
    commands,
    lapses,
    queue: () => claimants(commands.state),
    take: (id: string, force = false) => command(id, { case: "take", value: force }),
    ask: (id: string) => command(id, { case: "ask", value: {} }),
    release: (id: string, to = "") => command(id, { case: "releaseTo", value: to }),
    lock: (id: string, isLocked: boolean) =>
      commands.setLock(create(LockCommandSchema, { actor: actor(id), isLocked })),
    async report(present: string[], fromS: number, toS: number) {
      for (let s = fromS; s <= toS; s++) await commands.hear(present, s * 1000);
    },
  };
}

describe("the hold", () => {
  it("goes to one of two who reach for it at once, and the other is told to whom", async () => {
    const { take, queue } = openStore();
    const [, second] = await Promise.allSettled([take("a"), take("b")]);
    expect(second).toMatchObject({ reason: { status: 409, fields: { holder: "A" } } });
    expect(queue()).toEqual(["a"]);
  });

  it("is handed only by its holder, and only to one who asks", async () => {
    const { ask, release, queue } = openStore();
    for (const id of ["a", "b", "c", "b", "d", "a"]) await ask(id);
    expect(queue()).toEqual(["a", "b", "c", "d"]);
    await expect(release("b", "b")).rejects.toMatchObject({ status: 409 });
    await expect(release("stranger")).rejects.toMatchObject({ status: 409 });
    await release("d");
    await expect(release("a", "d")).rejects.toMatchObject({ status: 409 });
    await release("a", "c");
    expect(queue()).toEqual(["c", "b"]);
    await release("c");
    expect(queue()).toEqual([]);
  });

  it("is taken by force only by an admin", async () => {
    const { take, queue } = openStore();
    await take("a");
    await expect(take("b", true)).rejects.toMatchObject({ status: 403 });
    await expect(take("admin")).rejects.toMatchObject({ status: 409 });
    await take("admin", true);
    expect(queue()).toEqual(["admin"]);
  });

  it("lapses 10 s after any gateway last named its holder, as a request for it does", async () => {
    const { ask, report, queue, lapses } = openStore();
    await ask("a");
    await ask("b");
    for (let s = 0; s <= 30; s++) for (const present of [[], ["a"]]) await report(present, s, s);
    await report([], 31, 39);
    expect([queue(), lapses]).toEqual([["a"], []]);
    await report([], 40, 40);
    expect([queue(), lapses]).toEqual([[], ["A absent"]]);
  });

  it("gives its holder the whole time again after no gateway was heard", async () => {
    const { take, report, queue } = openStore();
    await take("a");
    await report([], 0, 8);
    await report([], 60, 69);
    expect(queue()).toEqual(["a"]);
    await report([], 70, 70);
    expect(queue()).toEqual([]);
  });
});

describe("the lock", () => {
  it("keeps its first maker's name, and outlasts them", async () => {
    const { commands, take, lock } = openStore();
    await take("a");
    await lock("a", true);
    await lock("b", true);
    await commands.endClaim("a", "revoked");
    expect(commands.state).toMatchObject({ hold: undefined, lock: { name: "A" } });
  });

  it("opens and closes on a full disk", async () => {
    const { commands, lock } = openStore(() =>
      Promise.reject(new RequestFailure(507, generalMessages.text({ text: "Full" }))),
    );
    await lock("a", true);
    expect(commands.state.lock).toBeDefined();
    await lock("a", false);
    expect(commands.state.lock).toBeUndefined();
  });
});
