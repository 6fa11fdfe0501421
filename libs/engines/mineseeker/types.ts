import type { GameTypes } from '#game/game';
import type { MineSeekerAnalysis } from './analysis';
import type { Command, Start } from './commands';
import type { MineSeekerEvent } from './events';
import type { Match } from './evolve';
import type { Rules } from './rules';
import type { PublicEvent } from './show';
import type { View } from './view';

export interface MineSeekerTypes extends GameTypes {
  rules: Rules;
  start: Start;
  command: Command;
  event: MineSeekerEvent;
  publicEvent: PublicEvent;
  match: Match;
  view: View;
  career: null;
  careerCommand: never;
  careerView: never;
  level: never;
  library: null;
  analysis: MineSeekerAnalysis;
}
