import { Controller } from '@nestjs/common';
import { wordplay } from '#engines/wordplay/game';
import { canSpell, type Level } from '#engines/wordplay/levels/level';
import { withBonusWord } from '#engines/wordplay/levels/read';
import { boardKey } from '#engines/wordplay/statistics';
import { addBonusWord, findWords, getMissingWords, getWordTimes } from '#protocol/games/wordplay';
import { Analyst } from '../../analytics/analyst';
import { Catalog, findLevel } from '../../catalog/catalog';
import type { GameCatalog } from '../../catalog/game-catalog';
import { LevelPublisher } from '../../catalog/level-publisher';
import { demand } from '../../errors';
import { asTable } from '../../http/csv';
import { Endpoint, Input, type Answer } from '../../http/endpoint';
import type { Asked } from '../../players/caller';
import { Workers } from '../../workers/workers';
import { wordsSpelledBy } from './dictionary';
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
    private readonly workers: Workers,
  ) {}

  @Endpoint(getWordTimes)
  async times(@Input() asked: Asked<typeof getWordTimes>): Answer<typeof getWordTimes> {
    const { id, letters, placements, words } = levelIn(await this.catalog.refresh(wordplay), asked.params.id);
    const board = { level: id, board: boardKey(letters, placements), words };
    const answer = await this.analyst.ask(wordTimesQuery, wordplay.id, asked, board);
    return asTable(asked, `wordplay-${id}-words`, answer, answer.items);
  }

  @Endpoint(getMissingWords)
  async missing(@Input() asked: Asked<typeof getMissingWords>): Answer<typeof getMissingWords> {
    const catalog = await this.catalog.refresh(wordplay);
    const level = asked.query.level === undefined ? undefined : levelIn(catalog, asked.query.level).id;
    const answer = await this.analyst.ask(missesQuery, wordplay.id, asked, { level });
    const items = answer.items
      .filter((miss) => lacks(catalog.levels.get(miss.level) as Level | undefined, miss.word))
      .slice(0, MISSING_WORDS_SHOWN);
    return asTable(asked, 'wordplay-missing-words', { ...answer, items }, items);
  }

  @Endpoint(findWords)
  async spelled(@Input() { query }: Asked<typeof findWords>): Answer<typeof findWords> {
    return { items: await this.workers.run(wordsSpelledBy, query.letters) };
  }

  @Endpoint(addBonusWord)
  async add(@Input() { params: { id }, body, caller }: Asked<typeof addBonusWord>): Answer<typeof addBonusWord> {
    await this.publisher.edit(wordplay, caller.actor.id, (catalog) => [
      demand(withBonusWord(levelIn(catalog, id), body.word)),
    ]);
    const level = levelIn(this.catalog.current(wordplay), id);
    return { level: level.id, bonusWords: [...level.bonusWords] };
  }
}
