/** `GET /shows/:id/paths`. A sample is x, y and z in centimetres, and the yaw in degrees. */
export const PATHS = { rateHz: 10, mostDrones: 1024, mostSteps: 512, sampleSize: 4 };
