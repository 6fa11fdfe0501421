import { sitDown, STONE, stoneLevels } from '../../../test/support/wordplay';

const LEVELS = stoneLevels(9, 3);
const WORDS = STONE.map(({ word }) => word);

function playerWith(solved: number) {
  const player = sitDown({ levels: LEVELS });
  player.solveLevels(solved);
  const withdraw = (...gone: number[]) =>
    player.publish(
      {},
      LEVELS.filter(({ number }) => !gone.includes(number)),
    );
  const packsMet = () => player.events('TriggerMet').flatMap(({ pack }) => pack?.name ?? []);
  return { ...player, withdraw, packsMet };
}

describe('when a level is withdrawn', () => {
  test('the one after it becomes the frontier, and it is played last if it comes back', () => {
    const player = playerWith(1);
    player.withdraw(2);
    expect(player.career()).toMatchObject({ nextLevel: 3, highestLevel: 3 });
    expect(player.start({ level: 2 })).toMatchObject({ code: 'level-not-found' });
    player.solveLevels(7);
    player.withdraw();
    expect(player.career()).toMatchObject({ nextLevel: 2, highestLevel: 10 });
    player.solveLevels(1);
    expect(player.career()).toMatchObject({ nextLevel: null, highestLevel: 10 });
    expect(player.packsMet()).toEqual(['Pack 0', 'Pack 1', 'Pack 2']);
  });

  test('its open boards, of every mode, can be resumed and finished', () => {
    const player = playerWith(3);
    const starts = [{ level: 4 }, { mode: 'daily' }, { mode: 'bonus' }] as const;
    const boards = starts.map((options) => player.open(options));
    player.withdraw(...boards.map(({ view }) => view.level));
    for (const [index, options] of starts.entries()) {
      const resumed = player.open(options);
      expect(resumed.id).toBe(boards[index].id);
      expect(resumed.type(...WORDS).view.outcome).toBe('solved');
    }
    expect(player.open().view.level).toBeGreaterThan(4);
  });

  test('a pack that lacked only that level meets its trigger at the next command, once', () => {
    const player = playerWith(2);
    player.withdraw(3);
    player.tell('visit');
    expect(player.career().bonus).toMatchObject({ status: 'offered', trigger: 'pack' });
    player.withdraw();
    player.solveLevels(1);
    expect(player.packsMet()).toEqual(['Pack 0']);
  });

  test('a bonus offered on it moves to another solved level, or waits until there is one', () => {
    const player = playerWith(3);
    player.withdraw(1, 2, 3);
    expect(player.start({ mode: 'bonus' })).toMatchObject({ code: 'no-bonus-level' });
    player.solveLevels(1);
    expect(player.open({ mode: 'bonus' }).view.level).toBe(4);
  });
});
