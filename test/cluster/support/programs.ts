import { execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { eventually } from '../../support/eventually';

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'kibitz');

export const cached = (name: string) => join(CACHE, name);

/** Fills a folder of the cache once. An interrupted download starts again. */
export function download(name: string, fill: (folder: string) => void) {
  const done = cached(`${name}.done`);
  if (existsSync(done) && existsSync(cached(name))) return;
  console.error(`\nDownloading ${name} into ${CACHE}…`);
  mkdirSync(CACHE, { recursive: true });
  rmSync(cached(name), { recursive: true, force: true });
  fill(cached(name));
  writeFileSync(done, '');
}

export function findProgram(name: string, alsoIn: string[] = []) {
  const folders = [...alsoIn, ...(process.env.PATH ?? '').split(delimiter)];
  return folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
}

export function needProgram(name: string, howToGet: string, alsoIn: string[] = []) {
  const file = findProgram(name, alsoIn);
  if (!file) throw new Error(`These tests need \`${name}\`, which is not on the PATH. ${howToGet}`);
  return file;
}

export function run(file: string, args: string[], options: object = {}) {
  try {
    return execFileSync(file, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28, ...options });
  } catch (error: any) {
    const output = `${error.stdout ?? ''}${error.stderr ?? error.message}`;
    throw new Error(`${file} ${args.join(' ')} failed:\n${output.slice(-4000)}`, {
      cause: error,
    });
  }
}

const handedOut = new Set<number>();

/** Below the range that the system gives to outgoing connections, so that it is still free after a restart. */
export async function freePort(): Promise<number> {
  const port = 20_000 + Math.floor(Math.random() * 10_000);
  if (handedOut.has(port)) return freePort();
  handedOut.add(port);
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch {
    return freePort();
  }
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address.port;
}

export type Daemon = ReturnType<typeof startDaemon>;

/** A child process that keeps its output, for the message of a failure. */
export function startDaemon(file: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(file, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const pipe of [child.stdout!, child.stderr!]) pipe.on('data', (text) => (output = (output + text).slice(-1e6)));
  const exited = once(child, 'exit');
  const running = () => child.exitCode === null && child.signalCode === null;
  return {
    child,
    running,
    output: () => output,
    /** Gives the exit code. */
    async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
      child.kill(signal);
      return (await exited)[0];
    },
    /** Waits for a check to pass, and fails at once if the process ends first. */
    async ready<Result>(check: () => Result | Promise<Result>): Promise<Result> {
      const result = await eventually(async () => (running() ? await check() : undefined), 120_000).catch((cause) => {
        child.kill('SIGKILL');
        throw new Error(`${file} never became ready:\n${output.slice(-4000)}`, { cause });
      });
      if (!running()) throw new Error(`${file} ended:\n${output.slice(-4000)}`);
      return result as Result;
    },
  };
}
