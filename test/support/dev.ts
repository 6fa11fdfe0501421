import { cpSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { getDevState, sendDevCommand, startDevMatch, type DevState } from '#protocol/dev';
import { project } from './config';
import { eventually } from './eventually';
import { spawnServer } from './process';

export type Dev = Awaited<ReturnType<typeof spawnDev>>;

/** A copy of one of the templates, as a studio's folder. */
export function copyOf(template: string) {
  const studio = project([]);
  cpSync(join(__dirname, '../../examples', template), studio.folder, { recursive: true });
  return studio;
}

/** `kibitz dev` in a studio's folder, on the data folder that it chooses itself. */
export async function spawnDev(studio: ReturnType<typeof project>, env: Record<string, string> = {}) {
  const server = await spawnServer({ command: 'dev', cwd: studio.folder, data: '', env });
  const read = (name: string) => readFileSync(join(studio.folder, name), 'utf8');
  const state = () => server.visitor.call(getDevState);
  /** As editors do that write a new file and rename it. */
  const save = (name: string, text: string) => {
    studio.write(`${name}~`, text);
    renameSync(join(studio.folder, `${name}~`), join(studio.folder, name));
  };
  return {
    ...server,
    studio,
    state,
    read,
    save,
    /** Gives the place of the change, and the way to take it back. */
    edit(name: string, from: string, to: string) {
      const before = read(name);
      expect(before).toContain(from);
      save(name, before.replace(from, to));
      const line = before.slice(0, before.indexOf(from)).split('\n').length;
      return { place: `${name}:${line}`, undo: () => save(name, before) };
    },
    /** Waits until the state matches, and gives it. */
    async until(expected: { [Key in keyof DevState]?: unknown }) {
      let seen!: DevState;
      await eventually(async () => expect((seen = await state())).toMatchObject(expected));
      return seen;
    },
    start: (game: string, options = {}) => server.visitor.call(startDevMatch, { body: { game, options } }),
    async send(seat: number, command: { type: string; [field: string]: unknown }) {
      const params = { id: (await state()).match!.id };
      return server.visitor.call(sendDevCommand, { params, body: { commandId: crypto.randomUUID(), seat, command } });
    },
  };
}
