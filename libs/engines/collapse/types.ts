import type { View } from './advance';
import type { CollapseAnalysis } from './analysis';
import type { CareerView, Progress } from './career';
import type { Command, Start } from './commands';
import type { CollapseEvent, PublicEvent } from './events';
import type { Attempt } from './evolve';
import type { Level, Library } from './level';
import type { Rules } from './rules';

export interface CollapseTypes {
  rules: Rules;
  start: Start;
  command: Command;
  event: CollapseEvent;
  publicEvent: PublicEvent;
  match: Attempt;
  view: View;
  career: Progress;
  careerCommand: never;
  careerView: CareerView;
  level: Level;
  library: Library;
  analysis: CollapseAnalysis;
}
