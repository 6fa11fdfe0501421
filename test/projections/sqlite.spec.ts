import { projectorContract } from './contract';

describe('the projector on SQLite', () => {
  projectorContract(async () => undefined);
});
