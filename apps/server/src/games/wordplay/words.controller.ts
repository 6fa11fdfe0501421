import { Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { wordplay } from '#engines/wordplay/game';
import { canSpell, type Level } from '#engines/wordplay/levels/level';
import { withBonusWord } from '#engines/wordplay/levels/read';
import { boardKey } from '#engines/wordplay/statistics';
import { addBonusWord, getMissingWords, getWordTimes } from '#protocol/games/wordplay';
import type { InputOf, ResponseOf } from '#protocol/route';
import { Analyst } from '../../analytics/analyst';
import { Catalog, findLevel } from '../../catalog/catalog';
import type { GameCatalog } from '../../catalog/game-catalog';
import { LevelPublisher } from '../../catalog/level-publisher';
import { demand } from '../../errors';
import { asTable } from '../../http/csv';
import { Endpoint, Input, Who } from '../../http/endpoint';
import type { Caller } from '../../players/caller';
import { missesQuery, wordTimesQuery } from './words.queries';

const MISSING_WORDS_SHOWN = 100;

function levelIn(catalog: GameCatalog, id: string): Level {
  return findLevel(wordplay, catalog, id) as Level;
}

function lacks(level: Level | undefined, word: string): boolean {
  return !!level && canSpell(word, level.letters) && !level.words.includes(word) && !level.bonusWords.includes(word);
}

/** The designer's routes about single words. */
@Controller()
export class WordsController {
  constructor(
    private readonly analyst: Analyst,
    private readonly catalog: Catalog,
    private readonly publisher: LevelPublisher,
  ) {}

  @Endpoint(getWordTimes)
  async times(
    @Input() { params, query }: InputOf<typeof getWordTimes>,
    @Who() caller: Caller,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getWordTimes> | string> {
    const { id, letters, placements, words } = levelIn(await this.catalog.refresh(wordplay), params.id);
    const board = { level: id, board: boardKey(letters, placements), words };
    const answer = await this.analyst.ask(wordTimesQuery, wordplay.id, query, caller, board);
    return asTable(reply, query, `wordplay-${id}-words`, answer, answer.items);
  }

  @Endpoint(getMissingWords)
  async missing(
    @Input() { query }: InputOf<typeof getMissingWords>,
    @Who() caller: Caller,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ResponseOf<typeof getMissingWords> | string> {
    const catalog = await this.catalog.refresh(wordplay);
    const level = query.level === undefined ? undefined : levelIn(catalog, query.level).id;
    const answer = await this.analyst.ask(missesQuery, wordplay.id, query, caller, { level });
    const items = answer.items
      .filter((miss) => lacks(catalog.levels.get(miss.level) as Level | undefined, miss.word))
      .slice(0, MISSING_WORDS_SHOWN);
    return asTable(reply, query, 'wordplay-missing-words', { ...answer, items }, items);
  }

  @Endpoint(addBonusWord)
  async add(@Input() { params: { id }, body }: InputOf<typeof addBonusWord>): Promise<ResponseOf<typeof addBonusWord>> {
    await this.publisher.edit(wordplay, (catalog) => [demand(withBonusWord(levelIn(catalog, id), body.word))]);
    const level = levelIn(this.catalog.current(wordplay), id);
    return { level: level.id, bonusWords: [...level.bonusWords] };
  }
}
