import { Injectable } from '@nestjs/common';

@Injectable()
export class DemoTuning {
  readonly game = 'collapse';

  async publish(at: number): Promise<void> {
    await Promise.resolve(at);
  }
}
