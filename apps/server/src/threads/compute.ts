import { readLevels } from '../catalog/read-levels';
import { EXTENSIONS } from '../games/extensions';
import { analyseMatch } from '../replay/analyse';
import { runnerOf } from '../workers/task';

export const computations = [readLevels, analyseMatch, ...EXTENSIONS.flatMap(({ tasks }) => tasks.compute ?? [])];
export const run = runnerOf(computations);
