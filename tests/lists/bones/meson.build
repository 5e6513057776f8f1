# Tests that are yet to be sorted into their folders' lists.
skeletons_dep = declare_dependency(
  link_with: static_library('ldg-test-skeletons', '../../support/skeletons.c', dependencies: [rigging_dep, pictured_dep]),
  dependencies: [rigging_dep, pictured_dep],
)
unit_tests += [['assets', ['dragonbones_art', 'dragonbones_faults', 'dragonbones_motion'], [skeletons_dep]]]
