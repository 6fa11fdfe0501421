import type { Command } from 'commander';
import { announcedUrl, urlOf } from '../ops/data-folder';
import { designerToken, signInLink } from '../players/designer-token';
import { settingsFor, withDataFlags, type DataFlags } from './options';

export function addToken(program: Command): void {
  withDataFlags(program.command('token'))
    .description("print the designer's sign-in link")
    .action((flags: DataFlags) => {
      const settings = settingsFor(flags);
      const url = announcedUrl(settings) ?? urlOf(settings.host, settings.port);
      console.log(signInLink(url, designerToken(settings)));
    });
}
