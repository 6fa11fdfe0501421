import type { Game, GameTypes, Published } from '../game';
import { KIT_LIMITS } from '../kit/limits';
import { seededRandom } from '../random';
import { chooserFor, leaving, type Chooser } from './choose';
import { type Findings } from './faults';
import { counted } from '../issue-words';
import { Playout, type Setting } from './playout';
import { shortened, trapIn } from './shorten';

export interface Effort {
  /** How many to play, over all settings. Each setting gets at least one. */
  readonly games: number;
  /** Of the first game. Each game after it takes the next. */
  readonly seed: number;
}

/** One round in this many is thorough. A round has a game in each setting. */
const THOROUGH_EVERY = 10;
/** Where play at random need never end: a puzzle, or inputs that are drawn blind. */
const OPEN_ENDED_STEPS = { usual: 20, thorough: 200 };
/** Long games are played less often, so that the time taken follows the games asked for. */
const MEAN_STEPS = 50;
/** A setting in which this many games reach the limit of moves, and none ends, cannot end. */
const ENDLESS_GAMES = 5;
const CHANCE_OF_LEAVING = 0.002;

/** `endless`: it reached the limit of moves. `stopped`: it met a fault, or says nothing of how the game ends. */
type Ending = 'finished' | 'endless' | 'stopped';

/** Plays seeded games in each setting in turn. */
export function playAtRandom(
  game: Game,
  published: Published<GameTypes>,
  settings: readonly Setting[],
  effort: Effort,
  findings: Findings,
): void {
  const choose = chooserFor(game);
  const tallies = settings.map((setting) => ({ setting, finished: 0, endless: 0, stopped: 0 }));
  const unseen = new Set(game.shapes ? Object.values(game.scoring?.bonuses ?? {}) : []);
  let [games, steps] = [0, 0];
  const isOwed = ({ finished, endless, stopped }: Record<Ending, number>): boolean => {
    if (finished === 0 && endless > 0) return endless < ENDLESS_GAMES && stopped < effort.games;
    return finished + stopped === 0 || (games < effort.games && steps < effort.games * MEAN_STEPS);
  };
  for (let round = 0; tallies.some(isOwed); round++) {
    for (const tally of tallies) {
      if (!isOwed(tally)) continue;
      const [{ setting }, thorough] = [tally, round % THOROUGH_EVERY === 1];
      const playout = new Playout(
        { game, published, setting, seed: effort.seed + games++, thorough },
        findings.listener,
      );
      tally[play(playout, choose, findings)]++;
      for (const bonus of findings.any ? [] : unseen) if (bonus.facts?.(playout.match).length) unseen.delete(bonus);
      steps += playout.steps.length;
      if (tally.finished > 0 || tally.endless < ENDLESS_GAMES) continue;
      const text = `The game cannot end: none of ${ENDLESS_GAMES} games had a result within the limit of a match's moves.`;
      findings.addUnlessKnown({ key: 'endless', text, ...playout.trail });
    }
  }
  const sum = (ending: Ending): number => tallies.reduce((total, tally) => total + tally[ending], 0);
  const how = game.moves ? 'random legal moves' : 'inputs drawn from its schema';
  const others = [
    sum('endless') > 0 && `${counted(sum('endless'))} reached the limit of moves`,
    sum('stopped') > 0 && `the check cut ${counted(sum('stopped'))} short`,
  ];
  const endings = [`${counted(sum('finished'))} ended`, ...others.filter(Boolean)].join(', ');
  findings.listener.tried(
    `Played ${counted(games, 'game')} with ${how}, ${counted(steps, 'move')} in all: ${endings}.`,
  );
  for (const { title } of findings.any ? [] : unseen) {
    findings.listener.tried(`Warning: none of them had a fact for the bonus "${title}". Is its \`on\` misspelt?`);
  }
}

function play(playout: Playout, choose: Chooser, findings: Findings): Ending {
  const { game, seed, thorough } = playout.deal;
  const mustEnd = game.moves !== undefined && !game.levels;
  const limit = mustEnd ? KIT_LIMITS.movesPerMatch : OPEN_ENDED_STEPS[thorough ? 'thorough' : 'usual'];
  // Apart from the game's own draws, so that the seed and the moves alone give the same match again.
  const random = seededRandom(~seed);
  let left = false;
  try {
    playout.begin();
    for (let tries = 0; tries < limit && !playout.finished; tries++) {
      const leave = tries < MEAN_STEPS && random.chance(CHANCE_OF_LEAVING) ? leaving(playout, random) : null;
      left ||= leave !== null;
      const step = leave ?? choose(playout, random);
      if (!step) return 'stopped';
      playout.make(step);
    }
    if (left) return 'stopped';
    if (playout.finished && game.summary(playout.match).outcome !== 'abandoned') return 'finished';
    if (!mustEnd) return 'stopped';
    const trap = trapIn(playout, findings.listener);
    const text = 'The game cannot end: from here on, play is forced or goes round in circles.';
    if (trap) findings.add({ key: 'endless', text, ...trap });
    return 'endless';
  } catch (error) {
    const finding = findings.describe(error);
    if (playout.botThinks) findings.addUnlessKnown({ ...finding, ...playout.trail });
    else if (findings.isNews(finding, playout.steps.length)) findings.add(shortened(playout, finding, findings));
    return 'stopped';
  }
}
