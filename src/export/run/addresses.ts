import type { Extraction, Wrapper } from '../../model/index.ts';
import { deliveredRecords, detailAddress } from '../tables/reading.ts';

export const withoutFragment = (address: string): string => address.replace(/#.*/s, '');

export function detailAddresses(wrapper: Wrapper, extraction: Extraction): string[] {
  return [...new Set(deliveredRecords(extraction).flatMap((record) => detailAddress(wrapper, record) ?? []))];
}
