import { seededRandom } from '#game/random';

export interface SimulatedAttempt {
  player: string;
  level: string;
  won: boolean;
  moves: number;
  seconds: number;
  time: Date;
}

/** A level's shortest solution grows along the game. */
export const shortest = (index: number) => 8 + 3 * (index % 24);

/** Simulated play of a studio's game: players of differing skill go through the levels, try again, and give up. */
export function simulatedAttempts(levels: string[], players: number, spikes: number[]): SimulatedAttempt[] {
  const random = seededRandom(17);
  const chance = random.next;
  const attempts: SimulatedAttempt[] = [];
  for (let player = 1; player <= players; player++) {
    const skill = chance();
    let at = Date.UTC(2026, 2, 1 + random.below(10), random.below(24));
    for (const [index, level] of levels.entries()) {
      const odds = (spikes.includes(index) ? 0.2 : 0.8 - (0.2 * index) / levels.length) + 0.2 * skill;
      let won: boolean;
      do {
        won = chance() < odds;
        const moves = Math.round(shortest(index) * (1 + chance() * chance() + 0.3 * chance() * (1 - skill)));
        const seconds = moves * (2 + random.below(3));
        at += seconds * 1000;
        attempts.push({ player: `u${1000 + player}`, level, won, moves, seconds, time: new Date(at) });
      } while (!won && chance() > 1.5 / levels.length);
      if (!won) break;
    }
  }
  return attempts;
}

const warehouseTime = (time: Date) => time.toISOString().replace('T', ' ').replace('.000Z', ' UTC');

/** As a warehouse might export them, under headers of its own. */
export function exportOf(attempts: SimulatedAttempt[]): string {
  const rows = attempts.map(({ player, level, won, moves, seconds, time }) =>
    [player, `"${level}"`, won ? 'win' : 'loss', moves, seconds, warehouseTime(time), 'android'].join(),
  );
  return ['user_id,level,result,moves,duration,timestamp,platform', ...rows, ''].join('\n');
}
