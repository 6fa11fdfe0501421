import { botMove } from '../play/bot-move';
import { runnerOf } from '../workers/task';

export const botTasks = [botMove];
export const run = runnerOf(botTasks);
