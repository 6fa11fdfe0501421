import { isRecord } from '../../file-fields';
import type { Published } from '../../game';
import { parseJsonFile } from '../../json-file';
import { reconcilePars, type LevelSupport } from '../../levels';
import { seededRandom } from '../../random';
import { accept } from '../../refusal';
import type { AnyPuzzle } from './definition';
import { idOf, indexLevels, ownPar, parOf, type Level } from './level';
import { readLevels, setUp } from './read-levels';
import type { PuzzleLevelOutline } from './shapes';
import type { PuzzleTypes } from './types';

function outline(level: Level, { rules }: Published<PuzzleTypes>): PuzzleLevelOutline {
  const { id, title, group } = level;
  return { id, title, group, par: parOf(level, rules) };
}

function differences(before: Level, after: Level): string[] {
  const changes = [
    before.fingerprint !== after.fingerprint && 'Its content is new.',
    before.title !== after.title && `Its title is now "${after.title}".`,
    before.group !== after.group && `It moves to ${after.group}.`,
    before.place !== after.place && 'Its place in the order of play is new.',
    ownPar(before) !== ownPar(after) && `Its par goes from ${ownPar(before) ?? 'none'} to ${ownPar(after) ?? 'none'}.`,
    before.version !== after.version && `It is solved again for version ${after.version} of the game.`,
  ];
  const named = changes.filter((change) => change !== false);
  return named.length === 0 && before.optimum !== after.optimum ? ['Its optimum is new.'] : named;
}

export function levelSupport(puzzle: AnyPuzzle): LevelSupport<PuzzleTypes> {
  return {
    idOf,
    recognises(file) {
      const parsed = parseJsonFile(file, '');
      const [first] = parsed.ok ? [parsed.value].flat() : [];
      return isRecord(first) && Object.keys(puzzle.level.shape).some((field) => field in first);
    },
    read: (...given) => readLevels(puzzle, ...given),
    index: (levels, publication) => indexLevels(levels, publication?.withdrawn),
    differences,
    order: ({ levels }) => levels.map(({ id }) => id),
    outline,
    show(level, published, { designer }) {
      const state = setUp(puzzle, level, seededRandom(0));
      const view = puzzle.view ? puzzle.view(state, { ended: false }) : state;
      return { ...(designer && { ...level.fields, optimum: level.optimum }), ...outline(level, published), view };
    },
    reconcile({ rules, library }, incoming, _next, prefer) {
      const card = (level: Level): { id: string; content: string; par: number } => {
        // A tuned par belongs to the content, and to the optimum that it was checked against.
        return { id: level.id, content: `${level.fingerprint} ${level.optimum}`, par: ownPar(level) ?? 0 };
      };
      const known = [...library.levels, ...library.withdrawn].map(card);
      const { values, changed, conflicts, report } = reconcilePars(rules.par, known, incoming.map(card), prefer);
      return accept({ rules: changed ? { ...rules, par: values } : null, conflicts, report });
    },
  };
}
