import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FixtureState, RigFixture, RigSummary } from "#contract/api/rig-schemas.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { InlineForm } from "#ui/forms/form.tsx";
import { useForm } from "#ui/forms/use-form.ts";
import { formatPercent, NO_VALUE } from "#ui/language/quantities.ts";
import { useVirtualList } from "#ui/lists/use-virtual-list.ts";
import { Button } from "#ui/widgets/button.tsx";
import { wholeField } from "./fields.tsx";
import { FixturePage } from "./fixture-page.tsx";
import { strings } from "./strings.ts";

const STATE_POLL_MS = 500;
const ROW_PX = 42;

export function FixturesTab({ rig }: { rig: RigSummary }): JSX.Element {
  const { link } = useSession();
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const [openId, setOpenId] = useState<string>();
  const lastTicked = useRef(0);
  const lastOpened = useRef(-1);
  const rows = useMemo(() => rig.fixtures.filter((fixture) => matches(fixture, search)), [rig, search]);
  const list = useVirtualList(rows.length, ROW_PX);
  const live = valueIn(usePoll(link, "rig state", STATE_POLL_MS, () => link.stage.getRigState()));
  const states = useMemo(() => new Map(live?.fixtures.map((state) => [state.id, state])), [live]);
  const open = rig.fixtures.find(({ id }) => id === openId);
  useEffect(() => list.reveal(open ? -1 : lastOpened.current), [!open]);
  const text = strings();

  if (open) return <FixturePage rig={rig} fixture={open} onBack={() => setOpenId(undefined)} />;
  // A search hides fixtures from a command too, so that none is changed unseen.
  const chosenIds = rows.map(({ id }) => id).filter((id) => ticked.has(id));
  const openRow = (index: number): void => {
    lastOpened.current = index;
    setOpenId(rows[index].id);
  };
  const tick = (index: number, isRange: boolean): void => {
    const ends = [index, isRange ? lastTicked.current : index];
    const next = new Set(ticked);
    const change = ticked.has(rows[index].id) ? "delete" : "add";
    for (const { id } of rows.slice(Math.min(...ends), Math.max(...ends) + 1)) next[change](id);
    lastTicked.current = index;
    setTicked(next);
  };
  return (
    <div class="rig-fixtures">
      <div class="rig-line">
        <input
          type="search"
          value={search}
          placeholder={text.search(rig.fixtures.length)}
          aria-label={text.search(rig.fixtures.length)}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <Button
          label={chosenIds.length > 0 ? text.selectNone : text.selectAll}
          onClick={() => setTicked(new Set(chosenIds.length > 0 ? [] : rows.map(({ id }) => id)))}
        />
      </div>
      {rows.length === 0 && <p class="hint">{search ? text.noMatch : text.noFixtures}</p>}
      <div ref={list.scroller} class="rig-rows">
        <div style={list.style}>
          {list.indexes.map((index) => {
            const { id, name } = rows[index];
            return (
              <div key={id} class="rig-line" style={{ height: `${ROW_PX}px` }}>
                <input
                  type="checkbox"
                  aria-label={name}
                  checked={ticked.has(id)}
                  onClick={(event) => tick(index, event.shiftKey)}
                />
                <Row fixture={rows[index]} state={states.get(id)} onClick={() => openRow(index)} />
              </div>
            );
          })}
        </div>
      </div>
      {chosenIds.length > 0 && <ChosenFixtures fixtureIds={chosenIds} />}
    </div>
  );
}

function matches(fixture: RigFixture, search: string): boolean {
  const words = [fixture.number, fixture.name, fixture.profile, patchText(fixture)].join(" ");
  return words.toLowerCase().includes(search.trim().toLowerCase());
}

function patchText({ universe, address }: RigFixture): string {
  return universe === null ? NO_VALUE : `${universe}.${address}`;
}

function Row(props: { fixture: RigFixture; state: FixtureState | undefined; onClick(): void }): JSX.Element {
  const { fixture, state, onClick } = props;
  const { intensity, color, panDeg, tiltDeg } = state ?? {};
  const text = strings();
  const angles = [panDeg, tiltDeg].map((angleDeg) =>
    typeof angleDeg === "number" ? `${Math.round(angleDeg)}°` : NO_VALUE,
  );
  return (
    <button type="button" onClick={onClick}>
      <span class="rig-line">
        {fixture.number && <b>{fixture.number}</b>}
        <bdi>{fixture.name}</bdi>
        <span>{patchText(fixture)}</span>
      </span>
      <span class="rig-line hint">
        {fixture.faults.length > 0 ? (
          <bdi class="warning">{fixture.faults.map((fault) => text.faults[fault]).join(" · ")}</bdi>
        ) : (
          <bdi>{fixture.mode}</bdi>
        )}
        {angles.some((angle) => angle !== NO_VALUE) && <span title={text.panAndTilt}>{angles.join(" / ")}</span>}
        {color && <i style={{ background: `color(srgb-linear ${color.r} ${color.g} ${color.b})` }} />}
        <span>{formatPercent((intensity ?? Number.NaN) * 100)}</span>
      </span>
    </button>
  );
}

function ChosenFixtures({ fixtureIds }: { fixtureIds: string[] }): JSX.Element {
  const { stage } = useSession().link;
  const text = strings();
  const form = useForm(
    { universe: wholeField(text.universe, 1), address: wholeField(text.address, 1) },
    { keepsDraft: true, submit: (start) => stage.patchFixtureRun({ body: { fixtureIds, ...start } }) },
  );
  return (
    <div class="part">
      <div class="rig-line chips">
        <bdi>{text.selected(fixtureIds.length)}</bdi>
        <CommandButton
          {...text.deleteFixtures(fixtureIds.length)}
          needs="deleteFixtures"
          run={() => stage.deleteFixtures({ body: { fixtureIds } })}
        />
      </div>
      <Allowed needs="patchFixtureRun">
        <InlineForm form={form} label={text.patchInOrder} />
      </Allowed>
    </div>
  );
}
