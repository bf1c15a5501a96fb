// The containers' health check, since the image has no curl: `node infra/ready.js OPS_PORT`.
const listensOn = process.env.SWARMSTAGE_OPS_HOST ?? "0.0.0.0";
const host = listensOn === "0.0.0.0" ? "127.0.0.1" : listensOn;
try {
  const response = await fetch(`http://${host}:${process.argv[2]}/readyz`);
  console.log((await response.text()).trim());
  process.exitCode = response.ok ? 0 : 1;
} catch (error) {
  console.log(`no answer on port ${process.argv[2]}: ${error.cause?.code ?? error}`);
  process.exitCode = 1;
}
