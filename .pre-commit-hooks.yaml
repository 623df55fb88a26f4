- id: preapply
  name: preapply
  description: Says whether the Kubernetes cluster will refuse the branch's changes
  entry: preapply check
  language: node
  # A deletion, or a change to a file that is not YAML, can break a manifest too.
  always_run: true
  pass_filenames: false
