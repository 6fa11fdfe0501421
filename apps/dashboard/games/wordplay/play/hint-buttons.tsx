import clsx from 'clsx';
import type { MouseEvent, ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import { HINTS, priceOf, type BoardRules, type Hint } from '#engines/wordplay/rules';
import { PRESSED_ONCE, useSpending } from '@/ui/double-click';
import { plural } from '@/ui/format';
import { Coin, HINT_LOOKS, SceneButton } from '../pieces';

interface HintButtonsProps {
  rules: BoardRules;
  career: CareerView | undefined;
  aiming: boolean;
  onUse: (hint: Hint) => void;
  onTooDear: (reason: string) => void;
}

export function HintButtons({ rules, career, aiming, onUse, onTooDear }: HintButtonsProps): ReactNode {
  const spending = useSpending();
  return (
    <div className="flex flex-col justify-center gap-[min(1.25rem,2.4dvh)]">
      {HINTS.map((hint) => {
        const { name, Icon } = HINT_LOOKS[hint];
        const price = priceOf(hint, rules);
        const tokens = career?.tokens[hint] ?? 0;
        const tooDear = career !== undefined && tokens === 0 && career.coins < price;
        // Aiming and being refused cost nothing, so only a double tap that would turn the aim off again is ignored.
        const free = hint === 'target' || tooDear;
        const pressFree = ({ detail }: MouseEvent): void => {
          if (aiming && detail > 1) return;
          if (tooDear) onTooDear(`A ${hint} costs ${plural(price, 'coin')}`);
          else onUse(hint);
        };
        return (
          <SceneButton
            key={hint}
            icon={Icon}
            label={`${name}, ${tokens > 0 ? `${tokens} free` : plural(price, 'coin')}`}
            aria-pressed={hint === 'target' ? aiming : undefined}
            {...(free ? { ...PRESSED_ONCE, onClick: pressFree } : spending(() => onUse(hint)))}
            className={clsx('size-12 pb-1.5 ring-1 ring-white/30 narrow:size-11', tooDear && 'text-white/55')}
          >
            <span
              className={clsx(
                'absolute -bottom-1.5 flex items-center gap-0.5 rounded-full px-1.5 text-xs font-bold whitespace-nowrap',
                tokens > 0 ? 'bg-marker text-black' : 'bg-[#15132b] text-white',
              )}
            >
              {tokens === 0 && <Coin className="size-3" />}
              {tokens > 0 ? `${tokens} free` : price}
            </span>
          </SceneButton>
        );
      })}
    </div>
  );
}
