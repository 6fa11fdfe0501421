import type { WordPlayAnalysis } from './analysis';
import type { Career } from './career';
import type { CareerView } from './career-view';
import type { CareerCommand, Command, Start } from './commands';
import type { PublicEvent, WordPlayEvent } from './events';
import type { Board } from './evolve';
import type { Level } from './levels/level';
import type { Library } from './levels/library';
import type { Rules } from './rules';
import type { View } from './view';

export interface WordPlayTypes {
  rules: Rules;
  start: Start;
  command: Command;
  event: WordPlayEvent;
  publicEvent: PublicEvent;
  match: Board;
  view: View;
  career: Career;
  careerCommand: CareerCommand;
  careerView: CareerView;
  level: Level;
  library: Library;
  analysis: WordPlayAnalysis;
}
