export const USAGE = `preapply says whether a Kubernetes cluster will refuse a change, from git alone.

Usage
  preapply check [paths...] [options]   check the change
  preapply scopes [paths...] [options]  list what is applied together, and why
  preapply rules                        list the rules
  preapply explain RULE                 why a rule exists, an example, the ways out

Options
  --base REF       what the cluster holds: the merge base with REF (default: the default branch)
  --head REF       what gets applied (default: the working tree, untracked files included)
  --all            audit every manifest as if it were new; works outside git too
  --format FORMAT  text (default), json, sarif, junit, github or markdown
  --config FILE    the configuration (default: .preapply.yaml at the repository's root)
  --fail-on LEVEL  error (default), warning or never
  --strict         fail when something was not checked
  --fix            apply the fixes that keep your intent, then check again
  --shard I/N      check only part I of N
  -h, --help       show this text
  -v, --version    show the version

Exit 0: passed. Exit 1: failed. Exit 2: could not run.
`;
