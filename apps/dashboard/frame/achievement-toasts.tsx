import { Award } from 'lucide-react';
import type { ReactNode } from 'react';
import { getProfile } from '#protocol/profiles';
import { playSound, tune } from '@/browser/sound';
import { refresh } from '@/data/api';
import { useNotice } from '@/data/connection';
import { useSession } from '@/data/session';
import { toast } from '@/ui/toast';

const FANFARE = tune([523, 659, 784, 1047], 0.09, { duration: 0.3 });

function Listener(): ReactNode {
  useNotice('achievement', ({ title, description }) => {
    toast(`Achievement: ${title}`, { detail: description, tone: 'warn', icon: Award });
    playSound(FANFARE);
    void refresh(getProfile);
  });
  return null;
}

/** A visitor can earn nothing, and so needs no socket. */
export function AchievementToasts(): ReactNode {
  return useSession().player && <Listener />;
}
