import { retentionContract } from '../projections/retention-contract';

describe('retention on SQLite', () => {
  retentionContract(async () => undefined);
});
