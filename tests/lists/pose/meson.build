# Tests that are yet to be sorted into their folders' lists.
rigging_dep = declare_dependency(
  link_with: static_library('ldg-test-rigging', '../../support/rigging.c', dependencies: assets_dep),
  include_directories: '../../support',
  dependencies: [assets_dep, libm],
)
unit_tests += [['assets', ['bake', 'stride', 'pose_layers', 'pose_bones', 'pose_meshes', 'pose_aim', 'rig_rows'], [rigging_dep]]]
