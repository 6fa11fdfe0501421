import type { Type } from '@nestjs/common';
import { AttemptsProjection } from '../analytics/difficulty/attempts';
import { MineSeekerProjection } from '../analytics/mineseeker/mineseeker.projection';
import { CollapseProjection } from '../games/collapse/collapse.projection';
import { WordPlayBoardsProjection } from '../games/wordplay/boards.projection';
import { WordPlayCareersProjection } from '../games/wordplay/careers.projection';
import { CollapseAchievements } from '../profiles/achievements/collapse.projection';
import { MineSeekerAchievements } from '../profiles/achievements/mineseeker.projection';
import { WordPlayAchievements } from '../profiles/achievements/wordplay.projection';
import { DuelsProjection } from '../profiles/leaderboards/duels.projection';
import { CollapseStandingsProjection, WordPlayStandingsProjection } from '../profiles/leaderboards/solo.projections';
import { MatchesProjection } from '../projections/matches/matches.projection';
import type { Projection } from '../projections/projection';

/** The providers that the projector runs. Each table belongs to one of them, though others may put rows in it. */
export const PROJECTIONS: readonly Type<Projection>[] = [
  // One a line.
  MatchesProjection,
  AttemptsProjection,
  WordPlayBoardsProjection,
  WordPlayCareersProjection,
  MineSeekerProjection,
  CollapseProjection,
  DuelsProjection,
  CollapseStandingsProjection,
  WordPlayStandingsProjection,
  MineSeekerAchievements,
  CollapseAchievements,
  WordPlayAchievements,
];
