import { analyticsContract } from '../projections/analytics-contract';

describe('analytics and tuning on SQLite', () => {
  analyticsContract(async () => undefined);
});
