/** Words in lower case that stand within a name, or join two. */
export const NAME_PARTICLES =
  'and & und et y e al bin da das de del della den der di dos du la le of the van von'.split(' ');

/** Their full stop does not end a sentence. */
export const NAME_TITLES = ['Dr', 'Mr', 'Mrs', 'Ms', 'Prof', 'St'];
