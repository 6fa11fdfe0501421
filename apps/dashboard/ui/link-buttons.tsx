import { Link2 } from 'lucide-react';
import { usePathname } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { urlOf } from '@/browser/base-path';
import { Button, ButtonLink } from './button';
import { sentenceCase } from './format';
import { toast } from './toast';

let left: string | null = null;

/** The page from which someone last went to sign in, once. */
export function takePageLeft(): string | null {
  const page = left;
  left = null;
  return page;
}

/** Leads to the sign-in page, which leads back here. */
export function SignInLink({
  children = 'Sign in',
  ...rest
}: Omit<ComponentProps<typeof ButtonLink>, 'href'>): ReactNode {
  const path = usePathname();
  const remember = (): void => {
    if (path !== '/signin/') left = path + location.search;
  };
  return (
    <ButtonLink href="/signin/" onClick={remember} {...rest}>
      {children}
    </ButtonLink>
  );
}

/** `noun` says what the text is, such as "link". */
export async function copyText(text: string, noun: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${sentenceCase(noun)} copied`, { tone: 'good' });
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt(`Copy this ${noun}:`, text);
  }
}

export function copyLink(link: string): Promise<void> {
  return copyText(link, 'link');
}

export function CopyLinkButton({ path, ...rest }: { path: string } & ComponentProps<typeof Button>): ReactNode {
  return <Button icon={Link2} onClick={() => void copyLink(urlOf(path))} {...rest} />;
}
