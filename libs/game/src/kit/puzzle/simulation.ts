import { seededRandom } from '../../random';
import { unwrap } from '../../refusal';
import { scatter, type Party, type Seat, type Simulation } from '../../simulation';
import { measureStars } from '../../stars';
import { DAY, SECOND } from '../../time';
import { sameJson } from '../change';
import type { AnyMove } from '../shapes';
import type { AnyPuzzle } from './definition';
import type { Level } from './level';
import { setUp } from './prove';
import { SimulatedAttempt, type Guide, type Temperament } from './simulated-attempt';
import { canSolve, LEVEL_BUDGET, Solver } from './solver';
import type { PuzzleTypes } from './types';

type PuzzleParty = Party<PuzzleTypes>;

/** As a share of the run, which leaves the last to arrive some time to play. */
const LATEST_ARRIVAL = 0.9;
const MOST_VISITS = 8;
const CHANCE_OF_RETURN = { content: 0.94, beaten: 0.7 };
/** Each attempt at a level leaves this share of the blur. */
const LEARNING = 0.6;
const GREED = 10;

function drawTemperament(party: PuzzleParty): Temperament {
  const talent = scatter(party, 0.7);
  return {
    blur: 0.2 / talent,
    sight: 400 * talent ** 2,
    pace: 1.6 * scatter(party, 0.35),
    undoHabit: 0.5 * party.random.next(),
    patience: 2 + party.random.below(3),
  };
}

export function simulation(puzzle: AnyPuzzle): Simulation<PuzzleTypes> {
  const guides = new WeakMap<Level, Guide>();

  /** The best line, or past the solver's budget any that the lower bound leads to. */
  function solutionOf({ solution }: Level, solver: Solver): readonly AnyMove[] {
    if (solution) return solver.isSolution(solution) ? solution : solver.search(solver.start, LEVEL_BUDGET).line;
    return puzzle.lowerBound ? solver.search(solver.start, LEVEL_BUDGET, { weight: GREED }).line : [];
  }

  /** A level's solution is found once for all players. One that is set up at random has none. */
  function guideTo(level: Level | undefined, state: unknown): Guide {
    const known = level && guides.get(level);
    if (known || !canSolve(puzzle)) return known ?? null;
    const [solver, lines] = [new Solver(puzzle, state), new Map<string, readonly AnyMove[]>()];
    if (!level || !sameJson(state, setUp(puzzle, level, seededRandom(0)))) return { solver, lines };
    const line = solutionOf(level, solver);
    const along = [solver.start, ...solver.follow(solver.start, line)].slice(0, line.length);
    for (const [made, each] of along.entries()) lines.set(solver.keyOf(each), line.slice(made));
    guides.set(level, { solver, lines });
    return { solver, lines };
  }

  function player(party: PuzzleParty, seat: Seat<PuzzleTypes>): (level: string) => Promise<boolean> {
    const [temperament, tries] = [drawTemperament(party), new Map<string, number>()];
    return async (id) => {
      const level = party.published.library.levels.find((each) => each.id === id);
      for (let attempts = 0; attempts <= temperament.patience; attempts++) {
        const tried = tries.get(id) ?? 0;
        tries.set(id, tried + 1);
        party.wait(3 * SECOND * scatter(party, 0.5));
        const seen = unwrap(await seat.start({ level: id }));
        const practised = { ...temperament, blur: temperament.blur * LEARNING ** tried };
        const guide = guideTo(level, seen.view.state);
        const ending = await new SimulatedAttempt(puzzle, party, seat, practised, guide, seen).play();
        if (ending !== 'retry') return ending === 'solved';
      }
      return false;
    };
  }

  /** Comes back day after day, until the levels or the interest run out. */
  async function playCareer(party: PuzzleParty, seat: Seat<PuzzleTypes>): Promise<void> {
    const solves = player(party, seat);
    for (let visit = 0; visit < MOST_VISITS; visit++) {
      let content = true;
      for (let appetite = 5 + party.random.below(9); appetite > 0 && content; appetite--) {
        const next = (await seat.career()).levels.find(({ open, stars }) => open && stars === 0);
        if (!next) return;
        content = await solves(next.id);
      }
      if (!party.random.chance(content ? CHANCE_OF_RETURN.content : CHANCE_OF_RETURN.beaten)) return;
      party.wait(Math.min(DAY * scatter(party, 0.3), party.timeLeft() / 3));
    }
  }

  return {
    partySize: 1,
    demoPlayers: 100,
    measure: measureStars,
    async play(party) {
      party.wait(party.random.next() * LATEST_ARRIVAL * party.timeLeft());
      for (const seat of party.seats) {
        await (party.level === null ? playCareer(party, seat) : player(party, seat)(party.level));
      }
    },
  };
}
