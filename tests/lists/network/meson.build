# Tests that are yet to be sorted into their folders' lists.
troupe_dep = declare_dependency(
  link_with: static_library('ldg-test-troupe', '../../support/troupe.c', dependencies: garrison_dep),
  dependencies: garrison_dep,
)
unit_tests += [['assets', ['animator', 'network', 'score'], [troupe_dep, runtime_support_dep, scratch_dep]]]
