export type PathMatcher = (path: string) => boolean;

/** Matches the paths that a glob names, and all below them. A glob that starts with `!` takes paths out again. */
export async function pathMatcher(globs: readonly string[]): Promise<PathMatcher> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const matcher = (list: string[]): PathMatcher => {
    const trimmed = list
      .map((glob) => glob.replace(/^\.?\/|\/$/g, '') || '.')
      .map((glob) => (glob === '.' ? '**' : glob));
    const matches = picomatch([...trimmed, ...trimmed.map((glob) => `${glob}/**`)], { dot: true });
    return (path) => matches(path);
  };
  const included = matcher(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = matcher(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (path) => included(path) && !excluded(path);
}
