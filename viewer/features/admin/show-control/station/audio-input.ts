import type { InputDriver } from "./input.ts";
import type { WorkletReport } from "./ltc-worklet.ts";
import workletUrl from "./ltc-worklet.ts?worker&url";

/** Processing that is meant for speech damages LTC. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
/** The most that Web Audio must support. A device gives as many as it has. */
const MOST_CHANNELS = 32;
/** The audio's clock is related to the page's by the least delayed of this many reports. */
const WINDOW_REPORTS = 20;
/** For a browser that does not state its input's latency. */
const USUAL_LATENCY_S = 0.01;

/** LTC from an audio input. */
export const audioInput: InputDriver = {
  isSupported: () => "mediaDevices" in navigator && "AudioWorkletNode" in window,

  async listDevices() {
    const devices = await navigator.mediaDevices.enumerateDevices();
    const inputs = devices.filter(({ kind, deviceId }) => kind === "audioinput" && deviceId);
    return inputs.map(({ deviceId, label }) => ({ id: deviceId, name: label }));
  },

  async open(deviceId, onReport) {
    const audio = { ...UNPROCESSED, channelCount: MOST_CHANNELS, ...(deviceId && { deviceId: { exact: deviceId } }) };
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    const [track] = stream.getAudioTracks();
    const settings: MediaTrackSettings & { latency?: number } = track.getSettings();
    const context = new AudioContext();
    const resume = (): void => void context.resume();
    const close = (): void => {
      removeEventListener("click", resume);
      track.stop();
      void context.close();
    };
    // A browser may keep audio suspended until the page is clicked.
    addEventListener("click", resume);
    try {
      await context.audioWorklet.addModule(workletUrl);
      // With no output, nothing can reach the speakers.
      const node = new AudioWorkletNode(context, "ltc", { numberOfOutputs: 0, channelInterpretation: "discrete" });
      const source = context.createMediaStreamSource(stream);
      source.connect(node);
      const latencyMs = ((settings.latency ?? USUAL_LATENCY_S) + context.baseLatency) * 1000;
      let lagsMs: number[] = [];
      node.port.onmessage = ({ data: { audioMs, channels } }: MessageEvent<WorkletReport>) => {
        lagsMs = [...lagsMs.slice(1 - WINDOW_REPORTS), performance.now() - audioMs];
        for (const { reading } of channels) if (reading) reading.atMs += Math.min(...lagsMs) - latencyMs;
        onReport(channels);
      };
      // Through `source`, which this also keeps from being collected.
      return { isConnected: () => source.mediaStream.active, close };
    } catch (error) {
      close();
      throw error;
    }
  },
};
