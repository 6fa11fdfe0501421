import { readFileSync, writeFileSync } from 'node:fs';
import { request, type RequestOptions } from 'node:https';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { cached, download, freePort, needProgram, run, startDaemon } from '../cluster/support/programs';
import { removeFolder, tempFolder } from '../support/api';

const MANUAL = readFileSync(join(__dirname, '../../docs/operate/proxy.md'), 'utf8');
const TRAEFIK = 'traefik-3.7';

/** The code block that follows this comment in the manual. */
function block(name: string) {
  return new RegExp(`<!-- ${name} -->\\s+\`\`\`\\w+\\n(.*?)\`\`\`\\n`, 's').exec(MANUAL)![1]!;
}

/** Each line of `changes` takes the place of the one that begins with the same word. */
function changed(config: string, changes: string) {
  const change = (all: string, line: string) => all.replace(new RegExp(`(?<=^ *)${line.split(' ')[0]} .*`, 'm'), line);
  return changes.trim().split('\n').reduce(change, config);
}

/** The manual's settings for the server, but for its address and ports. */
export const SETTINGS = Object.fromEntries([...MANUAL.matchAll(/^(KIBITZ_\w+)=(.*)/gm)].map((found) => found.slice(1)));

function nginx(folder: string, site: string) {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${folder};`);
  const main = `daemon off; master_process off; pid ${folder}/pid; events {}
    http { access_log off; ${temporary.join(' ')}\n${site} }`;
  writeFileSync(join(folder, 'nginx.conf'), main);
  const program = needProgram('nginx', "On Debian it is in the package 'nginx-light'.", ['/usr/sbin']);
  return startDaemon(program, ['-e', 'stderr', '-c', join(folder, 'nginx.conf')]);
}

function traefik(folder: string, main: string, routes: string) {
  download(TRAEFIK, (into) => {
    const micromamba = needProgram('micromamba', 'It fetches Traefik from conda-forge.');
    run(micromamba, ['create', '-y', '-q', '-p', into, '--override-channels', '-c', 'conda-forge', 'traefik=3.7']);
  });
  writeFileSync(join(folder, 'traefik.yaml'), main);
  writeFileSync(join(folder, 'kibitz.yaml'), routes);
  return startDaemon(join(cached(TRAEFIK), 'bin/traefik'), [`--configFile=${join(folder, 'traefik.yaml')}`]);
}

interface Site {
  upstream: string;
  subPath?: boolean;
  port?: number;
  /** Lines to leave out of nginx's configuration. */
  without?: RegExp;
}

export type Proxy = Awaited<ReturnType<typeof startProxy>>;

/** A real proxy at https://localhost, configured as the manual says. */
export async function startProxy(kind: 'nginx' | 'traefik', { upstream, subPath, without, ...site }: Site) {
  const folder = tempFolder();
  const port = site.port ?? (await freePort());
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', 'key.pem'];
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
  run('openssl', ['req', '-x509', ...key, ...subject, '-out', 'cert.pem'], { cwd: folder });
  const ca = readFileSync(join(folder, 'cert.pem'));

  const here = (config: string) =>
    config
      .replace(/:?\b443\b/, `127.0.0.1:${port}`)
      .replace('http://127.0.0.1:3000', upstream)
      .replaceAll('example.com', 'localhost')
      .replace(/\/etc\/(tls|traefik)/g, folder);
  const routes = (name: string) => here(subPath ? changed(block(name), block(`${kind} sub-path`)) : block(name));
  const daemon =
    kind === 'nginx'
      ? nginx(folder, routes('nginx').replace(without ?? '', ''))
      : traefik(folder, here(block('traefik')), routes('traefik routes'));

  const origin = `https://localhost:${port}`;
  const base = subPath ? '/kibitz' : '';
  /** The path goes as it is spelt. */
  const ask = (path: string, options: RequestOptions = {}, body?: string) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      request(origin, { path, ca, family: 4, ...options }, resolve)
        .on('error', reject)
        .end(body);
    }).then(async (answer) => ({ status: answer.statusCode, headers: answer.headers, text: await text(answer) }));

  await daemon.ready(async () => expect((await ask(`${base}/healthz`)).status).toBe(200));
  return {
    origin,
    base,
    url: origin + base,
    ca,
    ask,
    async stop() {
      await daemon.stop();
      removeFolder(folder);
    },
  };
}
