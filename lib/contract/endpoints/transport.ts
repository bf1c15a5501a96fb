import { defineEndpoints, TRANSPORT_COMMAND } from "./define-endpoints.ts";

export const transportEndpoints = defineEndpoints("Transport", {
  getTransport: {
    route: "GET /transport",
    summary: "The show clock",
    details:
      "`{ showId, mode, state, timeS, rate, loop, durationS, countdownS }`, as all of these answer. See [the countdown](reference/show-clock.md#the-countdown)",
    role: "viewer",
    schemas: (s) => ({ output: s.transport }),
  },
  loadShow: {
    route: "PUT /transport",
    summary: "Load a show, stopped at 0",
    details: "It has rate 1 and no loop, and ends the demo. A null `showId` unloads",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({ body: s.transportLoad, output: s.transport }),
    audit: {
      changeLoadedShow: { en: "change|changed which show is loaded", zh: "加载或卸载表演" },
      loadShow: { en: "load|loaded {show}", zh: "加载{show}" },
      compareShow: { en: "load|loaded {show} as a plan to compare with", zh: "加载{show}作为对比计划" },
      unloadShow: { en: "unload|unloaded {show}", zh: "卸载{show}" },
    },
  },
  patchTransport: {
    route: "PATCH /transport",
    summary: "Change the rate, the loop or the clock to follow",
    details:
      '`rate` is 0.1–8. `loop` is `{ startS, endS }`, `true` for the whole show, or `null`. `follow` is `"fleet"`, [`"timecode"`](reference/show-clock.md#timecode), or `null`',
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({ body: s.transportChange, output: s.transport }),
    audit: { changePlayback: { en: "change|changed the playback of {show}", zh: "更改{show}的播放方式" } },
  },
  play: {
    route: "POST /transport/play",
    summary: "Play",
    details: "From the start if it is at the end. At the end it pauses",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({ body: s.z.strictObject(s.override).nullish(), output: s.transport }),
    audit: { play: { en: "play|played {show}", zh: "播放{show}" } },
  },
  pause: {
    route: "POST /transport/pause",
    summary: "Pause",
    details: "Paused drones do not time out",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({ body: s.z.strictObject(s.override).nullish(), output: s.transport }),
    audit: { pause: { en: "pause|paused {show}", zh: "暂停{show}" } },
  },
  stop: {
    route: "POST /transport/stop",
    summary: "Stop, and give the drones back",
    details: "The clock returns to 0, and the drones to their live data",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({ body: s.z.strictObject(s.override).nullish(), output: s.transport }),
    audit: { stop: { en: "stop|stopped {show}", zh: "停止{show}" } },
  },
  seek: {
    route: "POST /transport/seek",
    summary: "Cut to a time",
    details:
      "The result is exactly that of playing up to it. A stopped clock pauses there. With `pastEnd`, a clock that is not playing may pass the last key of a show of curves",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({
      body: s.z.strictObject({ timeS: s.showTimeS, pastEnd: s.pastEnd, ...s.override }),
      output: s.transport,
    }),
    audit: {
      seek: { en: "move|moved the playhead of {show}[ to {timeS} s]", zh: "移动{show}的播放头[至 {timeS} 秒]" },
    },
  },
  nudge: {
    route: "POST /transport/nudge",
    summary: "Move the clock a little",
    details: "`byS` may be negative. Up to 0.25 s is no cut",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({
      body: s.z.strictObject({ byS: s.numberFrom(-s.SHOW_LIMITS.durationS, s.SHOW_LIMITS.durationS), ...s.override }),
      output: s.transport,
    }),
    audit: { nudge: { en: "nudge|nudged the clock of {show}[ by {byS} s]", zh: "微调{show}的时钟[ {byS} 秒]" } },
  },
  step: {
    route: "POST /transport/step",
    summary: "Pause, and move by frames",
    details: "They are thirtieths of a second, or a recording's own. `pastEnd` is as for a seek",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({
      body: s.z
        .strictObject({ frames: s.integerFrom(-1000, 1000).optional(), pastEnd: s.pastEnd, ...s.override })
        .nullish(),
      output: s.transport,
    }),
    audit: { step: { en: "step|stepped through {show} by frames", zh: "逐帧移动{show}" } },
  },
  goToCue: {
    route: "POST /transport/cue",
    summary: "Cut to a cue",
    details: "The first of that name",
    ...TRANSPORT_COMMAND,
    schemas: (s) => ({ body: s.z.strictObject({ name: s.name, ...s.override }), output: s.transport }),
    audit: { goToCue: { en: "go|went to {cue} of {show}", zh: "跳转到{show}的{cue}" } },
  },
});
