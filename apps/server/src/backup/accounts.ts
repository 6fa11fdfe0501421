import type { AccountsDb, AccountTables } from '../players/accounts-database';
import { nameKey } from '../players/name-key';
import type { PlayerLine, TokenLine } from './format';

export type AccountLine = PlayerLine | TokenLine;

const PAGE = 1000;

async function* pages<Line>(page: (after: Line | undefined) => Promise<Line[]>): AsyncGenerator<Line[]> {
  for (let lines = await page(undefined); lines.length > 0; lines = await page(lines.at(-1))) yield lines;
}

/** All players, then all tokens. */
export async function* accountPages(db: AccountsDb): AsyncGenerator<AccountLine[]> {
  yield* pages<PlayerLine>(async (after) => {
    const rows = await db
      .selectFrom('players')
      .select(['id', 'name', 'login', 'password_hash as passwordHash', 'time_zone as timeZone', 'salt'])
      .select('created_at as createdAt')
      .where('id', '>', after?.id ?? '')
      .orderBy('id')
      .limit(PAGE)
      .execute();
    return rows.map((row) => ({ kind: 'player', ...row }));
  });
  yield* pages<TokenLine>(async (after) => {
    const rows = await db
      .selectFrom('tokens')
      .select(['hash', 'player_id as playerId', 'used_at as usedAt'])
      .where('hash', '>', after?.hash ?? '')
      .orderBy('hash')
      .limit(PAGE)
      .execute();
    return rows.map((row) => ({ kind: 'token', ...row }));
  });
}

export async function insertAccounts(db: AccountsDb, lines: readonly AccountLine[]): Promise<void> {
  const players: AccountTables['players'][] = [];
  const tokens: AccountTables['tokens'][] = [];
  for (const line of lines) {
    if (line.kind === 'token') {
      tokens.push({ hash: line.hash, player_id: line.playerId, used_at: line.usedAt, ahead_since: null });
    } else {
      const { id, name, login, passwordHash, timeZone, salt, createdAt } = line;
      players.push({
        id,
        name,
        name_key: nameKey(name),
        login,
        password_hash: passwordHash,
        time_zone: timeZone,
        salt,
        created_at: createdAt,
      });
    }
  }
  if (players.length > 0) await db.insertInto('players').values(players).execute();
  if (tokens.length > 0) await db.insertInto('tokens').values(tokens).execute();
}
