name: preapply
description: Says on a pull request whether the Kubernetes cluster will refuse it, from git alone
branding:
  icon: shield
  color: blue

inputs:
  github-token:
    description: Fetches the base and posts the comments.
    default: ${{ github.token }}
  paths:
    description: Files or directories to check, one a line. By default, the whole repository.
  working-directory:
    description: The directory of the checkout, or one inside it. `paths` and `config` start here.
    default: .
  config:
    description: The configuration file. By default, `.preapply.yaml` at the repository's root. A pull request is checked with the base's copy.
  base:
    description: A branch, tag or commit that stands in for the cluster. By default, the event says which.
  all:
    description: Audit every manifest as if it were new.
    default: 'false'
  fail-on:
    description: The lowest severity that fails the check (`error`, `warning` or `never`). Overrides the configuration.
  strict:
    description: Fail when something was not checked (`true` or `false`). Overrides the configuration.
  shard:
    description: Check one part of the scopes, such as `2/4`.
  comments:
    description: Post a review and a summary comment on a pull request.
    default: 'true'
  comment-key:
    description: A name for this step's comments, which no other step touches. By default, the other inputs tell steps apart.
  reports:
    description: Report files to write besides the JSON one, out of `sarif`, `junit`, `markdown` and `github`.

outputs:
  passed:
    description: '`true` or `false`. It is `false` too when the check could not run.'
  errors:
    description: The number of errors.
  warnings:
    description: The number of warnings.
  notices:
    description: The number of notices.
  checked:
    description: The number of objects that were judged.
  not-checked:
    description: The number of objects and files that were not checked.
  json-file:
    description: The path of the complete report as JSON.
  sarif-file:
    description: The path of the SARIF report, if `reports` names it.
  junit-file:
    description: The path of the JUnit report, if `reports` names it.
  markdown-file:
    description: The path of the Markdown report, if `reports` names it.
  github-file:
    description: The path of the report as workflow commands, if `reports` names it.

runs:
  using: node24
  main: dist/action/index.js
