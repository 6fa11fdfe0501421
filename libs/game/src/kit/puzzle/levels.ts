import { isRecord } from '../../file-fields';
import type { Published } from '../../game';
import { parseJsonFile } from '../../json-file';
import { reconcilePars, type LevelSupport } from '../../levels';
import { seededRandom } from '../../random';
import { accept } from '../../refusal';
import { sameJson } from '../change';
import type { AnyPuzzle } from './definition';
import { editing } from './editing';
import { idOf, indexLevels, optimumOf, ownPar, parOf, type Level } from './level';
import { predictLevel } from './predict';
import { setUp } from './prove';
import { readLevels } from './read-levels';
import type { PuzzleLevelOutline } from './shapes';
import type { PuzzleTypes } from './types';

function outline(level: Level, { rules }: Published<PuzzleTypes>): PuzzleLevelOutline {
  const { id, title, group } = level;
  return { id, title, group, par: parOf(level, rules) };
}

function differences(before: Level, after: Level): string[] {
  const [was, is] = [optimumOf(before), optimumOf(after)];
  const sameFields = sameJson(before.fields, after.fields);
  return [
    !sameFields && 'new layout',
    before.title !== after.title && 'new title',
    before.group !== after.group && `moved to ${after.group}`,
    before.place !== after.place && 'new place in the order of play',
    was !== is && `optimum from ${was ?? 'unknown'} to ${is ?? 'unknown'}`,
    ownPar(before) !== ownPar(after) && `own par from ${ownPar(before) ?? 'none'} to ${ownPar(after) ?? 'none'}`,
    sameFields && was === is && !sameJson(before.solution, after.solution) && 'new solution',
  ].filter((change) => change !== false);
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
    editing: editing(puzzle),
    predict: (...given) => predictLevel(puzzle, ...given),
    order: ({ levels }) => levels.map(({ id }) => id),
    outline,
    show(level, published, { designer }) {
      const state = setUp(puzzle, level, seededRandom(0));
      const view = puzzle.view ? puzzle.view(state, { ended: false }) : state;
      const { twoStarSlack } = published.rules;
      return {
        twoStarSlack,
        ...(designer && { ...level.fields, optimum: optimumOf(level) }),
        ...outline(level, published),
        view,
      };
    },
    reconcile({ rules, library }, incoming, _next, prefer) {
      const card = (level: Level): { id: string; content: string; par: number } => {
        // A tuned par that proves to be out of reach goes, as it does with the layout.
        const content = (parOf(level, rules) ?? Infinity) < (optimumOf(level) ?? 0) ? '' : level.fingerprint;
        return { id: level.id, content, par: ownPar(level) ?? 0 };
      };
      const known = [...library.levels, ...library.withdrawn].map(card);
      const { values, changed, conflicts, report } = reconcilePars(rules.par, known, incoming.map(card), prefer);
      return accept({ rules: changed ? { ...rules, par: values } : null, conflicts, report });
    },
  };
}
