import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './tools';

/** Lays out in `folder` the files that the Dockerfile's last stage copies, and gives what else that stage says. */
export function unpackImage(folder: string) {
  const stage = readFileSync(join(ROOT, 'docker/Dockerfile'), 'utf8')
    .split(/^FROM /m)
    .at(-1)!;
  for (const [, from, to] of stage.matchAll(/^COPY --from=build \/app\/(\S+) (\S+)$/gm)) {
    mkdirSync(dirname(join(folder, to)), { recursive: true });
    if (from === 'node_modules') symlinkSync(join(ROOT, from), join(folder, to));
    else cpSync(join(ROOT, from), join(folder, to), { recursive: true });
  }
  const instruction = (pattern: RegExp) => pattern.exec(stage)![1];
  const entrypoint = JSON.parse(instruction(/^ENTRYPOINT (.*)$/m)).at(-1);
  const variables = instruction(/^ENV (.*)$/m).split(' ');
  return {
    program: join(folder, instruction(new RegExp(`ln -s /app/(\\S+) /usr/local/bin/${entrypoint} `))),
    env: Object.fromEntries(variables.map((pair) => pair.split('='))) as Record<string, string>,
  };
}
