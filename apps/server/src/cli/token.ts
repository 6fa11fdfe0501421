import { InvalidArgumentError, type Command } from 'commander';
import { designerToken, signInLink } from '../players/designer-token';
import { servedUrl, urlOf, usesDataFolder } from '../runtime/data-folder';
import type { Settings } from '../settings/settings';
import { settingsFor, valueFlag, withDataFlags, type DataFlags } from '../terminal/flags';

export function addToken(program: Command): void {
  withDataFlags(program.command('token'))
    .description("print the designer's sign-in link")
    .addOption(
      valueFlag('--url <address>', 'where browsers reach the server, such as through a proxy').argParser(address),
    )
    .action((flags: DataFlags & { url?: string }) => {
      const settings = settingsFor(flags);
      const token = designerToken(settings);
      console.log(signInLink(flags.url ?? settings.publicUrl ?? servedUrl(settings) ?? guessedUrl(settings), token));
    });
}

function address(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError('Expected an address such as https://example.com.');
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function guessedUrl(settings: Settings): string {
  const reason = usesDataFolder(settings) ? `No server is running on ${settings.data}` : 'A cluster has no one address';
  console.error(`${reason}, so the address in this link is a guess. Give the right one with --url.`);
  return urlOf(settings.host, settings.port);
}
