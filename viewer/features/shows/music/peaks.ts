const PEAKS_PER_S = 200;

/** The loudest sample of any channel in each time bucket, normalised to the loudest of all. */
export function peaksOf(channels: Float32Array[], sampleRateHz: number): Float32Array {
  const samplesPerPeak = sampleRateHz / PEAKS_PER_S;
  const peaks = new Float32Array(Math.ceil(channels[0].length / samplesPerPeak));
  for (const samples of channels) {
    for (let index = 0; index < samples.length; index++) {
      const peak = Math.floor(index / samplesPerPeak);
      peaks[peak] = Math.max(peaks[peak], Math.abs(samples[index]));
    }
  }
  const loudest = peaks.reduce((a, b) => Math.max(a, b), 0);
  return loudest > 0 ? peaks.map((peak) => peak / loudest) : peaks;
}

/** 0 outside the music. */
export function peakBetween(peaks: Float32Array, startS: number, endS: number): number {
  const end = Math.min(Math.ceil(endS * PEAKS_PER_S), peaks.length);
  let loudest = 0;
  for (let index = Math.max(0, Math.floor(startS * PEAKS_PER_S)); index < end; index++) {
    loudest = Math.max(loudest, peaks[index]);
  }
  return loudest;
}
