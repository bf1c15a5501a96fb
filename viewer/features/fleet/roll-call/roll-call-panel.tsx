import "./roll-call.css";
import type { JSX } from "preact";
import type { RollCall } from "#client/index.ts";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { ingestsOf, queryFor } from "#session/link/ingests.ts";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { InlineForm } from "#ui/forms/form.tsx";
import { useForm } from "#ui/forms/use-form.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

const POLL_MS = 1000;
const MOST_RUNS = 60;

export function RollCallPanel(): JSX.Element {
  const { link } = useSession();
  const expectedIds = link.status.value?.expectedIds ?? "";
  const reading = usePoll(link, expectedIds, POLL_MS, () => link.stage.getRollCall());
  const roll = valueIn(reading);
  return (
    <div class="panel-body compact">
      <ExpectedIds saved={expectedIds} />
      <PollFailure reading={reading} />
      {roll && <Answer roll={roll} hasList={!!expectedIds} />}
      {roll && !expectedIds && <p class="hint">{strings().noneExpected}</p>}
    </div>
  );
}

/** Without a list, the roll is of the drones that were heard, and cannot tell that all are here. */
function Answer({ roll, hasList }: { roll: RollCall; hasList: boolean }): JSX.Element {
  const connecting = new Set(useSession().link.roster.value.connectingIds);
  const lost = new Set(roll.lostIds);
  const text = strings();
  if (roll.expected === 0) return <p>{text.nobody}</p>;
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
      <p>
        <b class="headline">
          {(hasList ? text.count : text.countOfHeard)(formatCount(roll.present), formatCount(roll.expected))}
        </b>
        {missing > 0 ? <span class="warning">{text.missing(formatCount(missing))}</span> : hasList && text.complete}
      </p>
      {groups.map(({ title, ids, isInert = false }) => (
        <section key={title} class="roll-group">
          <h3 class="hint">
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
  const text = strings();
  const form = useForm(
    { expectedIds: { label: text.expectedIds, example: "0-9999", saved } },
    {
      draft: keptDraft(session, "roll call"),
      submit: async (change) => stage.patchConfig(change, queryFor((await ingestsOf(stage)).at(0))),
    },
  );
  return (
    <Allowed needs="patchConfig">
      <InlineForm form={form} label={text.save} />
      <WhyNot needs="patchConfig" />
    </Allowed>
  );
}
