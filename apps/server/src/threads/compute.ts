import { readLevels } from '../catalog/read-levels';
import { fixesTask } from '../editor/fixes';
import { EXTENSIONS } from '../games/extensions';
import { forecastLevels } from '../predictions/forecast-levels';
import { analyseMatch } from '../replay/analyse';
import { runnerOf } from '../workers/task';

export const computations = [
  readLevels,
  analyseMatch,
  forecastLevels,
  fixesTask,
  ...EXTENSIONS.flatMap(({ tasks }) => tasks.compute ?? []),
];
export const run = runnerOf(computations);
