import { Injectable, type OnModuleInit } from '@nestjs/common';
import { median } from '#analytics/index';
import type { WordPlayAnalysis, WordTime } from '#engines/wordplay/analysis';
import type { Board } from '#engines/wordplay/evolve';
import { Projections } from '../../projections/projections';
import { Analyses } from '../../replay/analyses';
import { Clock } from '../../runtime/clock';
import { boardKey } from './board-key';
import { othersTimesQuery } from './words.queries';

/** With fewer, the comparison says little, and more about those few players than about the word. */
const MIN_OTHER_PLAYERS = 5;

function compare(ms: number, times: readonly number[]): WordTime['others'] {
  if (times.length < MIN_OTHER_PLAYERS) return null;
  const slower = times.filter((other) => other > ms).length;
  return { players: times.length, medianMs: median(times) as number, fasterThan: slower / times.length };
}

/** Sets each word of an analysis against the times of other players of the same population. */
@Injectable()
export class WordComparisons implements OnModuleInit {
  constructor(
    private readonly analyses: Analyses,
    private readonly projections: Projections,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.analyses.enrich('wordplay', (analysis, match) =>
      this.addOthers(analysis as WordPlayAnalysis, match.state as Board),
    );
  }

  /** Asks only about the words that this player found. */
  private async addOthers(analysis: WordPlayAnalysis, board: Board): Promise<WordPlayAnalysis> {
    const { times } = await this.projections.query(othersTimesQuery, {
      level: String(board.level.number),
      board: boardKey(board.view.letters, board.level.placements),
      words: analysis.words.map(({ word }) => word),
      filter: { population: board.population },
      now: this.clock.now(),
      except: board.playerId,
    });
    const words = analysis.words.map((word, index) => ({ ...word, others: compare(word.ms, times[index] ?? []) }));
    return { ...analysis, words };
  }
}
