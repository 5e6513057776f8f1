pursuit_dep = declare_dependency(
  link_with: static_library('ldg-test-pursuit', '../../support/pursuit.c', dependencies: garrison_dep),
  dependencies: garrison_dep,
)
unit_tests += [['level', ['chase', 'chase_properties'], [pursuit_dep]]]
unit_tests += [['level', ['chase_faults'], [pursuit_dep, runtime_support_dep]]]
