import type { Extension } from '../extension';
import { boardsProjection } from './boards.projection';
import { careersProjection } from './careers.projection';
import { coinSection } from './coins';
import { wordsSpelledBy } from './dictionary';
import { addGenerate } from './generate.command';
import { countBoards, readActiveDays } from './history';
import { observe, preview } from './preview';
import { readUploadedSaves } from './read-saves';
import { addSaves } from './saves.command';
import { bonusSlice, coinSlice, missSlice, triggerSlice, typedSlice } from './slices';
import { starSection } from './stars';
import { sweep } from './sweep';
import type { WordPlayContext } from './tables';
import { MetTriggers, triggerSection } from './trigger-funnel';
import { compareWords, missesQuery, wordTimesQuery } from './words.queries';

export const wordplayExtension: Extension<WordPlayContext> = {
  game: 'wordplay',
  projections: [boardsProjection, careersProjection],
  analytics: {
    slices: [triggerSlice, bonusSlice, coinSlice, typedSlice, missSlice],
    poolsVersions: true,
    async bonuses(context) {
      const activeDays = await readActiveDays(context);
      const sections = [
        triggerSection(await MetTriggers.read(context), activeDays),
        await starSection(context),
        await coinSection(context, activeDays.size),
      ];
      return { sections, sample: { matches: await countBoards(context), players: activeDays.size } };
    },
    preview,
    observe,
    sweep,
  },
  tasks: { analytics: [wordTimesQuery, missesQuery], compute: [readUploadedSaves], editor: [wordsSpelledBy] },
  controllers: async () => [
    (await import('./words.controller')).WordsController,
    (await import('./saves.controller')).SavesController,
  ],
  commands(program, asDesigner) {
    addGenerate(program);
    addSaves(program, asDesigner);
  },
  compare: compareWords,
};
