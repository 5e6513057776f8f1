# Tests that are yet to be sorted into their folders' lists.
skeletons_dep = declare_dependency(
  link_with: static_library('ldg-test-skeletons', '../../support/skeletons.c', dependencies: [rigging_dep, pictured_dep]),
  dependencies: [rigging_dep, pictured_dep],
)
unit_tests += [['assets', ['dragonbones_art', 'dragonbones_faults', 'dragonbones_motion'], [skeletons_dep]]]
unit_tests += [['render', ['recording'], [drawn_dep, scratch_dep]]]
window_tests += {'recording.sh': ['records-a-lap', 'records-the-canvas', 'cancels-a-recording', 'reports-a-failed-recording']}
