// The JSON of stations, and of what is pushed to them.
import { z } from "zod";
import { LISTED_ID } from "../stream/station-label.ts";
import { onOrOff } from "./field-schemas.ts";
import { view } from "./view-schemas.ts";

export const stationInfo = z.object({
  id: z.string(),
  name: z.string().nullable().describe("Null for a client that gave none"),
  person: z.string().nullable().describe("Who is signed in; null without sign-in"),
  address: z.string(),
  gateway: z.string(),
  fps: z.number().nullable().describe("How often it can draw; null for a client that draws nothing"),
  dataRateHz: z.number().describe("Frames of the swarm sent to it in a second"),
  lagMs: z.number().nullable().describe("From sending a message until it is acknowledged; null if none ever is"),
  hidden: z.boolean(),
  kiosk: z.boolean(),
  follows: z.string().nullable().describe("The id of the station whose camera it follows"),
});
export type StationInfo = z.infer<typeof stationInfo>;

const idError = "Give a station's id from GET /stations";
const stationId = z.string({ error: idError }).regex(LISTED_ID, idError);

export const pushRequest = z
  .strictObject(
    {
      view: z.optional(view),
      follow: stationId.nullable().optional().describe("The station whose camera to follow; null ends following"),
      kiosk: onOrOff.optional(),
      except: z.array(stationId, { error: "Give a list" }).max(1000, "Give at most 1000").optional(),
    },
    { error: "Give an object with view, follow or kiosk" },
  )
  .refine(({ view, follow, kiosk }) => [view, follow, kiosk].some((part) => part !== undefined), {
    error: "Give view, follow or kiosk",
  });
export type PushRequest = z.infer<typeof pushRequest>;
