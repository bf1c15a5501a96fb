import { z } from "zod";
import { parseRequest } from "#contract/api/parse-request.ts";
import { fedTimecode, type TimecodeFeedState, timecodeFeedStart } from "#contract/api/show-control-schemas.ts";
import { transportMessages } from "#contract/messages/transport.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { Mutex } from "#core/time/mutex.ts";
import { ShowControlService } from "#proto";
import type { ServiceContext } from "#runtime/service/service.ts";
import type { TimecodeSource } from "./timecode-source.ts";

/** A tab that is closed never ends its feed, so those unheard for longest make room. */
const MOST_FEEDS = 32;

const storedFeeds = z.object({ feeds: z.array(timecodeFeedStart.extend({ id: z.string() })) });
type Feed = z.infer<typeof storedFeeds>["feeds"][number];

/**
 * Keeps which stations may feed timecode, and passes on their readings. The list is stored, so that after a restart a
 * feed goes on even though someone else has taken control, which bars a new one.
 */
export async function serveTimecodeFeeds({ bus, data }: ServiceContext, source: TimecodeSource): Promise<void> {
  const { startTimecodeFeed, feedTimecode, stopTimecodeFeed } = ShowControlService.method;
  const file = await data.open("timecode-feeds.json", 1, storedFeeds);
  const mutex = new Mutex();
  /** The most recently heard is last. */
  let feeds = file.initial?.feeds ?? [];

  const allBut = (id: string): Feed[] => feeds.filter((feed) => feed.id !== id);
  const stateOf = (id: string): TimecodeFeedState => ({ clockMs: nowMs(), isInUse: source.isInUse(id) });
  const store = (change: () => Feed[]): Promise<void> =>
    mutex.run(async () => {
      const next = change().slice(-MOST_FEEDS);
      await file.save({ feeds: next });
      for (const { id } of feeds) if (!next.some((kept) => kept.id === id)) source.forgetStation(id);
      feeds = next;
    });

  bus.respond(startTimecodeFeed, async ({ id, sender, input }) => {
    const feed = { id, ...parseRequest(timecodeFeedStart, { input }) };
    await store(() => [...allBut(id), feed]);
    source.feed({ ...feed, sender });
    return stateOf(id);
  });
  bus.respond(feedTimecode, ({ id, sender, reading }) => {
    const feed = feeds.find((one) => one.id === id);
    if (!feed) throw new RequestFailure(409, transportMessages.timecodeFeedNotStarted());
    feeds = [...allBut(id), feed];
    source.feed({ ...feed, sender }, reading && parseRequest(fedTimecode.strip(), reading));
    return stateOf(id);
  });
  bus.respond(stopTimecodeFeed, async ({ id }) => {
    await store(() => allBut(id));
    return stateOf(id);
  });
}
