daubs_dep = declare_dependency(
  link_with: static_library('ldg-test-daubs', '../../support/daubs.c', dependencies: drawn_dep),
  dependencies: [drawn_dep, runtime_support_dep],
)
unit_tests += [['runtime', ['coats', 'paintwork'], [daubs_dep]]]
