import { Controller, Module } from '@nestjs/common';
import { listDeliveries } from '#protocol/webhooks';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked } from '../players/caller';
import { Webhooks } from './webhooks';

@Controller()
export class WebhooksController {
  constructor(private readonly webhooks: Webhooks) {}

  @Endpoint(listDeliveries)
  deliveries(@Input() { query }: Asked<typeof listDeliveries>): Answer<typeof listDeliveries> {
    return this.webhooks.page(query);
  }
}

@Module({ controllers: [WebhooksController], providers: [Webhooks] })
export class WebhooksModule {}
