import { formatPath } from "@turnlog/base";

/** For one path, at how many twins it differed from the match, held other items, and differed from a second twin. */
export type PathCounts = Record<"differs" | "guessed" | "varies", number>;

/** What the twins of some runs showed. */
export interface SecretTally {
  twins: number;
  readonly paths: Map<string, PathCounts>;
  /** Any state, for its shape. */
  sample?: object;
}

export function emptySecretTally(): SecretTally {
  return { twins: 0, paths: new Map() };
}

export function addSecrets(sum: SecretTally, { twins, paths, sample }: SecretTally): void {
  sum.twins += twins;
  sum.sample ??= sample;
  for (const [path, counts] of paths) addPath(sum, path, counts);
}

export function addPath(
  { paths }: SecretTally,
  path: string,
  { differs = 0, guessed = 0, varies = 0 }: Partial<PathCounts>,
): void {
  const sum = paths.get(path) ?? { differs: 0, guessed: 0, varies: 0 };
  paths.set(path, { differs: sum.differs + differs, guessed: sum.guessed + guessed, varies: sum.varies + varies });
}

/** A field as it stands in a path. */
export function fieldOf(key: string, isFirst: boolean): string {
  return isFirst ? formatPath([key]) : formatPath(["", key]).slice('[""]'.length);
}
