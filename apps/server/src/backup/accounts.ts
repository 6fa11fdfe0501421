import type { AccountsDb, AccountTables } from '../players/accounts-database';
import { nameKey } from '../players/name-key';
import type { AccountLine } from './format';

type Line<Kind> = Extract<AccountLine, { kind: Kind }>;

const PAGE = 1000;

async function* pages<Kind>(
  page: (after: Line<Kind> | undefined) => Promise<Line<Kind>[]>,
): AsyncGenerator<Line<Kind>[]> {
  for (let lines = await page(undefined); lines.length > 0; lines = await page(lines.at(-1))) yield lines;
}

/** Each table in turn. */
export async function* accountPages(db: AccountsDb): AsyncGenerator<AccountLine[]> {
  yield* pages<'player'>(async (after) => {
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
  yield* pages<'token'>(async (after) => {
    const rows = await db
      .selectFrom('tokens')
      .select(['hash', 'player_id as playerId', 'used_at as usedAt'])
      .where('hash', '>', after?.hash ?? '')
      .orderBy('hash')
      .limit(PAGE)
      .execute();
    return rows.map((row) => ({ kind: 'token', ...row }));
  });
  yield* pages<'outsideId'>(async (after) => {
    const rows = await db
      .selectFrom('outside_ids')
      .select(['outside_id as outsideId', 'player_id as playerId'])
      .where('player_id', '>', after?.playerId ?? '')
      .orderBy('player_id')
      .limit(PAGE)
      .execute();
    return rows.map((row) => ({ kind: 'outsideId', ...row }));
  });
  yield* pages<'erasedId'>(async (after) => {
    const rows = await db
      .selectFrom('erased_outside_ids')
      .select(['hash', 'erased_at as erasedAt'])
      .where('hash', '>', after?.hash ?? '')
      .orderBy('hash')
      .limit(PAGE)
      .execute();
    return rows.map((row) => ({ kind: 'erasedId', ...row }));
  });
}

export async function insertAccounts(db: AccountsDb, lines: readonly AccountLine[]): Promise<void> {
  const players: AccountTables['players'][] = [];
  const tokens: AccountTables['tokens'][] = [];
  const outsideIds: AccountTables['outside_ids'][] = [];
  const erasedIds: AccountTables['erased_outside_ids'][] = [];
  for (const line of lines) {
    if (line.kind === 'token') {
      tokens.push({ hash: line.hash, player_id: line.playerId, used_at: line.usedAt, ahead_since: null });
    } else if (line.kind === 'outsideId') {
      outsideIds.push({ outside_id: line.outsideId, player_id: line.playerId });
    } else if (line.kind === 'erasedId') {
      erasedIds.push({ hash: line.hash, erased_at: line.erasedAt });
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
  if (outsideIds.length > 0) await db.insertInto('outside_ids').values(outsideIds).execute();
  if (erasedIds.length > 0) await db.insertInto('erased_outside_ids').values(erasedIds).execute();
}
