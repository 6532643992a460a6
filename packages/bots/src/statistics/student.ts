/** How many standard errors a 95% interval reaches to each side, if the error itself is known. */
export const Z_95 = 1.959964;

const FEW_DEGREES = [12.7062, 4.3027, 3.1824, 2.7764];

/** The same if the error was estimated from so many samples, two at least: Student's t, to within 0.1%. */
export function t95(samples: number): number {
  const [degrees, z] = [samples - 1, Z_95];
  // The first terms of Fisher's expansion in powers of 1 / degrees.
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return FEW_DEGREES[degrees - 1] ?? terms.reduce((t, term, index) => t + term / degrees ** (index + 1), z);
}
