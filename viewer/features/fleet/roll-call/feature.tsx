import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { RollCall } from "#client/index.ts";
import type { Feature } from "#scene/feature.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { ingestsOf, queryFor } from "#session/link/ingests.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { perSession, useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { formatCount } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

const POLL_MS = 1000;
const MOST_RUNS = 60;

/** Kept outside the panel, so that closing it does not lose the input. Undefined shows the saved value. */
const typedIdsOf = perSession(() => signal<string | undefined>());

export const rollCall: Feature = () => ({
  panels: [
    {
      id: "roll-call",
      dock: "left",
      key: "o",
      icon: "M2.5 6l2 2L8 4.5M11 6.5h6M3 12l4 4M7 12l-4 4M11 14h6",
      title: () => strings().title,
      Body: RollCallPanel,
    },
  ],
});

function RollCallPanel(): JSX.Element {
  const { link } = useSession();
  const expectedIds = link.status.value?.expectedIds ?? "";
  const reading = usePoll(link, expectedIds, POLL_MS, () => link.stage.getRollCall());
  const roll = valueIn(reading);
  return (
    <div class="panel-body">
      <PollFailure reading={reading} />
      {roll && <Answer roll={roll} />}
      <ExpectedIds saved={expectedIds} />
    </div>
  );
}

function Answer({ roll }: { roll: RollCall }): JSX.Element {
  const connecting = new Set(useSession().link.roster.value.connectingIds);
  const lost = new Set(roll.lostIds);
  const text = strings();
  if (roll.expected === 0) return <p class="hint">{text.nobody}</p>;
  const absent = roll.missingIds.filter((id) => !lost.has(id));
  const groups = [
    { title: text.lost, ids: roll.lostIds },
    { title: text.unplaced, ids: absent.filter((id) => connecting.has(id)) },
    { title: text.neverHeard, ids: absent.filter((id) => !connecting.has(id)), isInert: true },
    { title: text.unexpected, ids: roll.unexpectedIds },
  ].filter(({ ids }) => ids.length > 0);
  const missing = roll.missingIds.length;
  return (
    <>
      <p class="headline">
        {text.count(formatCount(roll.present), formatCount(roll.expected))}
        {missing > 0 ? <span class="warning">{text.missing(formatCount(missing))}</span> : text.complete}
      </p>
      {groups.map(({ title, ids, isInert = false }) => (
        <section key={title} class="part">
          <h3>
            {title} · {formatCount(ids.length)}
          </h3>
          <IdList ids={ids} mostRuns={MOST_RUNS} isInert={isInert} />
        </section>
      ))}
    </>
  );
}

function ExpectedIds({ saved }: { saved: string }): JSX.Element {
  const session = useSession();
  const { stage } = session.link;
  const typedIds = typedIdsOf(session);
  const command = useCommand();
  const expectedIds = typedIds.value ?? saved;
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    command.run(async () => {
      await stage.patchConfig({ expectedIds }, queryFor((await ingestsOf(stage)).at(0)));
      if (typedIds.value === expectedIds) typedIds.value = undefined;
    });
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <Allowed needs="patchConfig">
        <TextField
          label={text.expectedIds}
          example="0-9999"
          value={expectedIds}
          onInput={(value) => (typedIds.value = value)}
        />
        <Refusal error={command.error} />
        <WhyNot needs="patchConfig" />
        <p class="hint">{text.scope}</p>
        <div class="actions">
          <button type="submit" class="raised">
            {text.save}
          </button>
        </div>
      </Allowed>
    </form>
  );
}
