import { perSession } from "#session/session.ts";
import { ReadinessFeed } from "./readiness-feed.ts";

export const feedOf = perSession(({ link }) => new ReadinessFeed(link));
