import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { apiOf, DESIGNER_TOKEN, removeFolder, tempFolder } from './api';

export const KIBITZ = join(__dirname, '../../bin/kibitz.js');

type Env = Record<string, string | undefined>;

interface Launch {
  env?: Env;
  cwd?: string;
  /** Words before `node`, such as a program that sets limits. */
  under?: string[];
  /** The command of another copy of the package. */
  bin?: string;
  /** What `spawnServer` runs. */
  command?: 'serve' | 'dev';
}

function launch(args: string[], { env, cwd, under = [], bin = KIBITZ }: Launch) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('KIBITZ_'));
  const [program, ...words] = [...under, process.execPath, bin, ...args];
  const child = spawn(program!, words, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return { child, output, exited: once(child, 'close').then(([code]) => code as number | null) };
}

/** Runs the built command line to its end. */
export async function kibitz(args: string[], options: Launch & { input?: string } = {}) {
  const { child, output, exited } = launch(args, options);
  child.stdin.on('error', () => undefined).end(options.input);
  return { code: await exited, ...output };
}

async function serve(args: string[], options: Launch) {
  const running = launch([options.command ?? 'serve', ...args], options);
  const url = await new Promise<string>((resolve, reject) => {
    running.child.stdout.on('data', () => {
      const found = /listening on (http:\/\/\S+)\n/.exec(running.output.stdout);
      if (found) resolve(found[1]!);
    });
    void running.exited.then((code) => reject(new Error(`kibitz serve ended with ${code}:\n${running.output.stderr}`)));
  });
  return { ...running, url };
}

export type SpawnedServer = Awaited<ReturnType<typeof spawnServer>>;

/** The built `kibitz serve` in a process of its own. Without `data` it gets a folder that `stop` removes. */
export async function spawnServer({
  data,
  config,
  args = [],
  ...options
}: Launch & { data?: string; config?: string; args?: string[] } = {}) {
  const folder = data ?? tempFolder();
  const env = {
    KIBITZ_DESIGNER_TOKEN: DESIGNER_TOKEN,
    KIBITZ_RATE_LIMITS: 'off',
    KIBITZ_CONFIG: config,
    ...options.env,
  };
  const start = (port: string) => serve(['--port', port, '--data', folder, ...args], { ...options, env });
  let running = await start('0');
  const api = apiOf(running.url);
  let earlierErrors = '';
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => {
    running.child.kill(signal);
    return running.exited;
  };
  return {
    ...api,
    data: folder,
    pid: () => running.child.pid!,
    output: () => running.output,
    /** Standard error of every run so far. */
    everLogged: () => earlierErrors + running.output.stderr,
    /** Gives the exit code. Clients stay open, and carry on after `restart`. */
    kill,
    /** Starts again on the same port and data. */
    async restart() {
      await kill();
      earlierErrors += running.output.stderr;
      running = await start(new URL(api.url).port);
    },
    async stop() {
      api.closeClients();
      await kill();
      if (data === undefined) removeFolder(folder);
    },
  };
}
