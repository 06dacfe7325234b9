// Real gateways, running the configurations in `deploy` with their addresses and files moved.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

function configure(site, name, changes) {
  const shipped = readFileSync(join(import.meta.dirname, "../../deploy", name), "utf8");
  const all = [...changes, [/tengen-\d:8080/g, site.address]];
  const file = join(site.folder, name);
  writeFileSync(
    file,
    all.reduce((text, [from, to]) => text.replaceAll(from, () => to), shipped),
  );
  return file;
}

export async function untilReady(url) {
  const deadline = Date.now() + 60_000;
  while (!(await fetch(url, { signal: AbortSignal.timeout(5000) }).catch(() => null))?.ok) {
    assert(Date.now() < deadline, `${url} does not answer`);
    await sleep(50);
  }
}

async function run(site, program, flags, url) {
  const child = spawn(program, flags, { stdio: "ignore" });
  await once(child, "spawn");
  site.gateways.push(child);
  await untilReady(url);
}

/** Gives the page's URL, which is under `/games/`. */
export async function traefik(site) {
  const address = await freeAddress();
  const flags = [
    `--entryPoints.web.address=${address}`,
    `--providers.file.filename=${configure(site, "traefik.yaml", [])}`,
    "--global.checkNewVersion=false",
  ];
  await run(site, "traefik", flags, `http://${address}/games/readyz`);
  return `http://${address}/games/`;
}

/** nginx and oauth2-proxy, which knows these people by their passwords. Gives the page's URL. */
export async function signingIn(site, key, passwords) {
  const [address, proxy] = [await freeAddress(), await freeAddress()];
  const people = join(site.folder, "people");
  const line = ([name, password]) => `${name}:{SHA}${createHash("sha1").update(password).digest("base64")}\n`;
  writeFileSync(people, Object.entries(passwords).map(line).join(""));
  const flags = [
    `--http-address=${proxy}`,
    "--set-xauthrequest",
    "--email-domain=*",
    `--htpasswd-file=${people}`,
    `--cookie-secret=${randomBytes(16).toString("hex")}`,
    "--cookie-secure=false",
    // It wants a provider, which the passwords leave unused.
    "--provider=github",
    "--client-id=unused",
    "--client-secret=unused",
  ];
  await run(site, "oauth2-proxy", flags, `http://${proxy}/ping`);
  const config = configure(site, "nginx-sign-in.conf", [
    [" /tmp/", ` ${site.folder}/nginx-`],
    ["listen 8080", `listen ${address}`],
    ["oauth2-proxy:4180", proxy],
    ["include /etc/nginx/tengen-key.conf;", `set $tengen_key ${key};`],
  ]);
  await run(
    site,
    "nginx",
    ["-g", "daemon off;", "-e", "stderr", "-c", config],
    `http://${address}/oauth2/sign_in`,
  );
  return `http://${address}/`;
}
