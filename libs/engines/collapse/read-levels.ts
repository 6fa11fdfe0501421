import { z } from 'zod';
import { MAX_STARS } from '#game/attempts';
import type { ReadLevels, TextFile } from '#game/levels';
import { accept, unwrap, type Result } from '#game/refusal';
import { indexLevels, starsBefore, type Level } from './level';
import { differences } from './level-changes';
import { metadataSchema } from './level-file';
import { allOrNothing, fault, METADATA, OPTIMA, parseFile, readSet, type Draft } from './level-set';
import { LEVEL_BUDGET, solve } from './solver';
import type { CollapseTypes } from './types';

/** The solver's budget for a whole set, in positions. */
const SET_BUDGET = 10 * LEVEL_BUDGET;

export function readLevels(files: readonly TextFile[], published: readonly Level[]): Result<ReadLevels<CollapseTypes>> {
  const set = readSet(files, published);
  if (!set.ok) return set;
  const budget = { left: SET_BUDGET };
  const levels = allOrNothing(set.value.drafts.map((draft) => prove(draft, budget)));
  if (!levels.ok) return levels;
  const report = [...levels.value.map(parLine), ...set.value.remarks, ...gateRemarks(levels.value, published)];
  return accept({ levels: levels.value, report });
}

function prove({ fileName, level }: Draft, budget: { left: number }): Result<Level> {
  const allowed = Math.min(LEVEL_BUDGET, budget.left);
  const solution = solve(level.board, allowed);
  budget.left -= solution.work;
  if (solution.verdict === 'unsolvable') {
    return fault(fileName, 'blocks', 'the board is unsolvable: no line of moves clears it', 'level-unsolvable');
  }
  if (solution.verdict === 'unknown') {
    const advice = allowed < LEVEL_BUDGET ? 'send fewer levels at once' : 'try fewer blocks or a smaller grid';
    return fault(fileName, 'blocks', `not proven: the solver's budget ran out; ${advice}`, 'level-not-proven');
  }
  const optimum = solution.line.length;
  if (level.par >= optimum) return accept({ ...level, optimum });
  return fault(fileName, 'par', `${level.par} is below the optimum of ${optimum} moves`, 'par-below-optimum');
}

function parLine({ id, title, par, optimum }: Level): string {
  return `${id}  par ${par}, optimum ${optimum}${par > optimum ? ` (+${par - optimum})` : ''}  ${title}`;
}

/** Only remarks, since the levels that hold the missing stars may be published later. */
function gateRemarks(incoming: readonly Level[], published: readonly Level[]): string[] {
  const staying = published.filter(({ id }) => !incoming.some((level) => level.id === id));
  const library = indexLevels([...staying, ...incoming]);
  if (published.length === 0 && library.worlds[0]?.id !== 1) return [];
  const worlds = library.worlds
    .filter(({ id, unlockStars }) => unlockStars > starsBefore(id, library))
    .map(({ id, unlockStars }) => `World ${id} needs ${unlockStars} stars, more than the worlds before it hold.`);
  const challenges = incoming
    .filter(({ world, starsRequired }) => {
      const siblings = library.levels.filter((level) => level.world.id === world.id).length - 1;
      return (starsRequired ?? 0) > MAX_STARS * siblings;
    })
    .map(({ id, starsRequired }) => `${id} needs ${starsRequired} stars, more than the rest of its world holds.`);
  return [...worlds, ...challenges];
}

/** Takes each optimum from optima.json, which a test holds against the solver. */
export function shippedLevels(readContent: (path: string) => string): Level[] {
  const open = (name: string): TextFile => ({ name, text: readContent(name) });
  const metadata = open(METADATA);
  const { worlds } = unwrap(parseFile(metadata, metadataSchema)).value;
  const files = worlds.flatMap(({ levels }) => levels.map(({ file }) => open(file)));
  const optima = unwrap(parseFile(open(OPTIMA), z.record(z.string(), z.int()))).value;
  return unwrap(readSet([metadata, ...files], [])).drafts.map(({ level }) => {
    const optimum = optima[level.id];
    if (optimum === undefined) throw new Error(`${OPTIMA} has no optimum for ${level.id}.`);
    return { ...level, optimum };
  });
}

export function shippedFile(readContent: (path: string) => string, level: Level, before: Level | undefined): string {
  const metadata = { name: METADATA, text: readContent(METADATA) };
  const entries = unwrap(parseFile(metadata, metadataSchema)).value.worlds.flatMap(({ levels }) => levels);
  const ownFileIsSame =
    before && differences({ ...before, world: level.world, starsRequired: level.starsRequired }, level).length === 0;
  return ownFileIsSame ? METADATA : (entries.find(({ id }) => id === level.id)?.file ?? METADATA);
}
