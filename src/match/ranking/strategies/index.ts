import type { StrategyName } from '../../../wrapper/index.ts';
import type { Strategy } from '../strategy.ts';
import { adaptive } from './adaptive.ts';
import { flexipy } from './flexipy.ts';
import { strict } from './strict.ts';

export const STRATEGIES: Record<StrategyName, Strategy> = { strict, flexipy, adaptive };
