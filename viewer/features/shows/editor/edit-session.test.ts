import { expect, test } from "vitest";
import { ApiError } from "#client/http.ts";
import type { Key, SectionDocument } from "#contract/api/editing-schemas.ts";
import { EditSession } from "./edit-session.ts";
import type { Edit, EditingApi } from "./edits.ts";

const MAIN = { index: 0, name: "Main" };
const at = (timeS: number, value: number): Key => ({ timeS, value });
const move = (from: Key, to: Key): Edit => ({
  kind: "keys",
  track: MAIN,
  droneId: 7,
  curve: "z",
  change: { before: [from], after: [to] },
});
const refusal = (status: number) => new ApiError({ type: "", title: "", status, detail: `Refused with ${status}` });

/** A show in memory behind the editing routes, and a way to open stations on it. */
function openShow() {
  const show = {
    revision: 1,
    editedRevision: 0,
    idShift: 0,
    tracks: [
      {
        name: "Main",
        sections: [{ droneId: 7, isRecording: false, curves: { z: [at(0, 0), at(10, 100)] } }] as SectionDocument[],
      },
    ],
    /** Saves wait for it. */
    gate: Promise.resolve(),
    saves: 0,
  };
  const save = async (options: { revision?: number | undefined } | undefined, change: () => unknown) => {
    show.saves++;
    await show.gate;
    if (options?.revision !== show.revision) throw refusal(412);
    change();
    show.editedRevision = ++show.revision;
    return { revision: show.revision } as never;
  };
  const find = ({ track, droneId }: { track: number; droneId: number }) =>
    show.tracks[track].sections.find((section) => section.droneId === droneId) as Required<SectionDocument>;
  const api: EditingApi = {
    getTracks: async () => ({
      revision: show.revision,
      editedRevision: show.editedRevision,
      idShift: show.idShift,
      tracks: show.tracks.map(({ name, sections }) => ({ name, droneIds: sections.map(({ droneId }) => droneId) })),
    }),
    getSection: async (ref) => structuredClone({ ...find(ref), revision: show.revision }),
    // The browser tests cover these, against the sequencer that makes such edits.
    editKeys: () => Promise.reject(refusal(501)),
    undoKeyEdit: () => Promise.reject(refusal(501)),
    exportShow: async () => Response.json(show),
    addTrack: (_, { name, index = 0, sections = [] }, options) =>
      save(options, () => show.tracks.splice(index, 0, { name, sections })),
    patchTrack: (_, track, change, options) => save(options, () => Object.assign(show.tracks[track], change)),
    deleteTrack: (_, track, options) => save(options, () => show.tracks.splice(track, 1)),
    addSection: (_, track, section, options) =>
      save(options, () => show.tracks[track].sections.push({ isRecording: false, curves: {}, ...section })),
    deleteSection: (ref, options) =>
      save(options, () =>
        show.tracks[ref.track].sections.splice(show.tracks[ref.track].sections.indexOf(find(ref)), 1),
      ),
    patchSection: (ref, { curves, isRecording = find(ref).isRecording }, options) =>
      save(options, () => {
        if (curves?.z?.some(({ value }) => value > 1e6)) throw refusal(400);
        Object.assign(find(ref), { isRecording, curves: { ...find(ref).curves, ...curves } });
      }),
  };
  const openStation = async () => {
    const editing = new EditSession(api, "show");
    await editing.follow(show.revision);
    await editing.choose({ track: 0, droneId: 7 });
    return editing;
  };
  return { show, openStation, heights: (track = 0) => find({ track, droneId: 7 }).curves.z };
}

test("a drag shows at once, has one save in flight, saves only its latest place next, and is one undo step", async () => {
  const { show, openStation, heights } = openShow();
  const editing = await openStation();
  let open = () => {};
  show.gate = new Promise((resolve) => (open = resolve));
  const gesture = Symbol();
  const step = (n: number) => editing.edit(move(at(10 + n, 100 + n), at(11 + n, 101 + n)), { gesture });
  const done = step(0);
  await expect.poll(() => show.saves).toBe(1);
  for (let n = 1; n < 50; n++) void step(n);
  expect(editing.section.value?.curves.z).toEqual([at(0, 0), at(60, 150)]);
  open();
  await done;
  expect([show.saves, heights()]).toEqual([2, [at(0, 0), at(60, 150)]]);
  await editing.take("undo");
  expect([heights(), editing.history.next("undo")]).toEqual([[at(0, 0), at(10, 100)], undefined]);
  await editing.take("redo");
  expect(heights()).toEqual([at(0, 0), at(60, 150)]);
});

test("every kind of edit can be undone and redone", async () => {
  const { show, openStation } = openShow();
  const editing = await openStation();
  const edits: Edit[] = [
    move(at(10, 100), at(0, 5)),
    { kind: "recording", track: MAIN, droneId: 7, isRecording: true },
    { kind: "addSection", track: MAIN, section: { droneId: 8 } },
    { kind: "removeSection", track: MAIN, droneId: 8 },
    { kind: "addTrack", track: { index: 0, name: "First" }, sections: [] },
    { kind: "renameTrack", track: { index: 1, name: "Main" }, name: "Second" },
    { kind: "removeTrack", track: { index: 1, name: "Second" } },
  ];
  const versions = [structuredClone(show.tracks)];
  for (const edit of edits) {
    await editing.edit(edit);
    expect(show.tracks).not.toEqual(versions.at(-1));
    versions.push(structuredClone(show.tracks));
  }
  for (const [direction, expected] of [
    ["undo", versions.toReversed()],
    ["redo", versions],
  ] as const) {
    for (const version of expected.slice(1)) {
      await editing.take(direction);
      expect(show.tracks).toEqual(version);
    }
  }
});

test("news of another's edit during a drag does not make the drag current; applying it again keeps both", async () => {
  const { show, openStation, heights } = openShow();
  const [mine, theirs] = [await openStation(), await openStation()];
  const releaseHold = mine.hold();
  await theirs.edit(move(at(0, 0), at(0, 9)));
  await mine.follow(show.revision);
  const gesture = Symbol();
  await mine.edit(move(at(10, 100), at(11, 110)), { gesture });
  await mine.edit(move(at(11, 110), at(12, 120)), { gesture });
  releaseHold();
  await mine.follow(show.revision);
  expect(mine.saveFailure.value?.cause).toBe("stale");
  expect(heights()).toEqual([at(0, 9), at(10, 100)]);
  expect(mine.section.value?.curves.z).toEqual(heights());
  await mine.applyAgain();
  expect([heights(), mine.saveFailure.value]).toEqual([[at(0, 9), at(12, 120)], undefined]);
});

test("an edit made while a newer version is on its way is still refused", async () => {
  const { show, openStation, heights } = openShow();
  const [mine, theirs] = [await openStation(), await openStation()];
  await theirs.edit(move(at(10, 100), at(10, 7)));
  void mine.follow(show.revision);
  await Promise.resolve();
  await mine.edit(move(at(10, 100), at(10, 101)));
  expect([mine.saveFailure.value?.cause, heights()]).toEqual(["stale", [at(0, 0), at(10, 7)]]);
});

test("undo passes by others' keys, follows its track, and asks before it overwrites theirs", async () => {
  const { show, openStation, heights } = openShow();
  const mine = await openStation();
  await mine.edit(move(at(0, 0), at(0, 1)));
  await mine.edit(move(at(10, 100), at(10, 101)));
  const theirs = await openStation();
  await theirs.edit(move(at(0, 1), at(0, 2)));
  await theirs.edit({ kind: "addTrack", track: { index: 0, name: "First" }, sections: [] });
  await mine.follow(show.revision);
  expect(mine.choice.value).toEqual({ track: 1, droneId: 7 });
  await mine.take("undo");
  expect([heights(1), mine.question.value]).toEqual([[at(0, 2), at(10, 100)], undefined]);
  await mine.take("undo");
  expect([heights(1), mine.question.value]).toEqual([[at(0, 2), at(10, 100)], "undo"]);
  await mine.take("undo", true);
  expect(heights(1)).toEqual([at(0, 0), at(10, 100)]);
  await mine.take("redo");
  expect(heights(1)).toEqual([at(0, 2), at(10, 100)]);
});

test("a new cue, name or placement makes no edit stale and no undo ask, but a colleague's edit does", async () => {
  const { show, openStation, heights } = openShow();
  const mine = await openStation();
  await mine.edit({ kind: "addSection", track: MAIN, section: { droneId: 8 } });
  await mine.edit({ kind: "addSection", track: MAIN, section: { droneId: 9 } });
  // Before the news of it has come, and after.
  show.revision++;
  await mine.edit(move(at(0, 0), at(0, 1)));
  expect([mine.saveFailure.value, heights()?.[0]]).toEqual([undefined, at(0, 1)]);
  await mine.follow(++show.revision);
  await mine.take("undo");
  await mine.take("undo");
  expect([mine.question.value, show.tracks[0].sections.length]).toEqual([undefined, 2]);

  await (await openStation()).edit(move(at(0, 0), at(0, 2)));
  await mine.follow(show.revision);
  await mine.take("undo");
  expect([mine.question.value, show.tracks[0].sections.length]).toEqual(["undo", 2]);
});

test("an edit is not applied again to a track that has taken the place of its own", async () => {
  const { show, openStation, heights } = openShow();
  const [mine, theirs] = [await openStation(), await openStation()];
  await theirs.edit({
    kind: "addTrack",
    track: { index: 1, name: "Copy" },
    sections: structuredClone(show.tracks[0].sections),
  });
  await theirs.edit({ kind: "removeTrack", track: MAIN });
  await mine.edit(move(at(0, 0), at(0, 1)));
  await mine.applyAgain();
  expect([mine.saveFailure.value?.cause, heights()]).toEqual(["gone", [at(0, 0), at(10, 100)]]);
});

test("a refused value is reported for its field, and leaves neither a trace nor an undo step", async () => {
  const editing = await openShow().openStation();
  await editing.edit(move(at(0, 0), at(0, 1e9)), { field: "value" });
  expect(editing.saveFailure.value).toMatchObject({ field: "value", error: { status: 400 } });
  expect(editing.section.value?.curves.z).toEqual([at(0, 0), at(10, 100)]);
  expect(editing.history.next("undo")).toBeUndefined();
});

test("after the first id has changed, undo and a refused edit find their own drone, not the one with its old id", async () => {
  const { show, openStation } = openShow();
  const { sections } = show.tracks[0];
  sections.push({ ...structuredClone(sections[0]), droneId: 6 });
  const heights = () => sections.map(({ curves }) => curves?.z?.at(-1)?.value);
  const editing = await openStation();
  await editing.edit(move(at(10, 100), at(10, 200)));
  for (const section of sections) section.droneId++;
  Object.assign(show, { revision: show.revision + 1, idShift: 1 });
  await editing.edit(move(at(10, 200), at(10, 300)));
  expect([editing.saveFailure.value?.cause, editing.choice.value?.droneId]).toEqual(["stale", 8]);
  await editing.applyAgain();
  expect(heights()).toEqual([300, 100]);
  await editing.take("undo");
  await editing.take("undo");
  expect([heights(), editing.history.next("undo")]).toEqual([[100, 100], undefined]);
});
