import { seededRandom } from '#game/random';
import { getDifficulty, ingestFile, listIngests, listMatches, postResults, withdrawIngest } from '#protocol/routes';
import type { apiOf } from './api';
import { eventually } from './eventually';

type Server = ReturnType<typeof apiOf>;

export const reportedGames = (...ids: string[]) => ids.map((id) => ({ id, title: id.toUpperCase(), reported: true }));

/** The designer's calls about one reported game. */
export function reportedApi({ designer }: Server, game: string) {
  const params = { game };
  return {
    params,
    upload: (text: string, query = {}) => designer.call(ingestFile, { params, query, body: Buffer.from(text) }),
    post: (...results: any[]) => designer.call(postResults, { params, body: { results } }),
    withdraw: (id: string | null) => designer.call(withdrawIngest, { params: { game, id: id! } }),
    ingests: async (query = {}) => (await designer.call(listIngests, { params, query })).items,
    attempts: async (query = {}): Promise<any[]> =>
      (await designer.call(listMatches, { query: { game, limit: 200, ...query } })).items,
    async difficulty(query = {}) {
      for (;;) {
        const answer = await designer.call(getDifficulty, { params, query });
        if (!answer.behind) return answer;
      }
    },
  };
}

export const csvOf = (rows: unknown[][], header = 'player,level,won,time') =>
  [header, ...rows.map((row) => row.join())].join('\n') + '\n';

/** Overlapping files and withdrawals, through each server in turn, against a plain list of attempts. */
export async function agreesWithAModel(servers: Server[], game: string, steps: number) {
  const random = seededRandom(17);
  const rowOf = () => [`u${random.below(6)}`, 1 + random.below(3), random.below(2), 1_700_000_000 + random.below(4)];
  let held: { ingest: string | null; identity: string; row: any[] }[] = [];
  for (let step = 0; step < steps; step++) {
    const api = reportedApi(servers[step % servers.length]!, game);
    if (step % 3 === 2) {
      const { ingest } = held[random.below(held.length)]!;
      await eventually(() => api.withdraw(ingest));
      held = held.filter((attempt) => attempt.ingest !== ingest);
    } else {
      const rows = Array.from({ length: 40 }, rowOf);
      const { id, added } = await api.upload(csvOf(rows));
      const fresh = rows
        .map((row, line) => {
          const copies = rows.slice(0, line).filter((above) => above.join() === row.join()).length;
          return { ingest: id, identity: `${row} ${copies}`, row };
        })
        .filter(({ identity }) => !held.some((attempt) => attempt.identity === identity));
      expect(added).toBe(fresh.length);
      held.push(...fresh);
    }
    const byTime = held.map(({ row }) => row).sort((one, other) => one[3] - other[3]);
    const expected = [...new Set(byTime.map(([, level]) => level))].sort().map((level) => {
      const rows = byTime.filter((row) => row[1] === level);
      const firsts = rows.filter((row) => rows.find(([player]) => player === row[0]) === row);
      const wins = rows.filter(([, , won]) => won);
      return {
        level: String(level),
        players: firsts.length,
        difficulty: firsts.filter(([, , won]) => !won).length / firsts.length,
        cleared: new Set(wins.map(([player]) => player)).size,
        attemptsPerSolve: wins.length ? rows.length / wins.length : null,
      };
    });
    expect((await api.difficulty()).items).toMatchObject(expected);
  }
}

/** The same attempts sent many times at once, in posts that overlap. */
export async function addsEachOnce(servers: Server[], game: string) {
  const posts = Array.from({ length: 12 }, (_, post) => {
    const results = Array.from({ length: 600 }, (_, row) => 100 * post + row);
    const api = reportedApi(servers[post % servers.length]!, game);
    return api.post(...results.map((id) => ({ id, player: id, level: 1, won: id % 2 })));
  });
  expect((await Promise.all(posts)).reduce((sum, { added }) => sum + added, 0)).toBe(1700);
  const { items } = await reportedApi(servers[0]!, game).difficulty();
  expect(items).toMatchObject([{ players: 1700, difficulty: 0.5, attemptsPerSolve: 2 }]);
}
