import { listContract } from './list-contract';

describe('the match list on SQLite', () => {
  listContract(async () => undefined);
});
