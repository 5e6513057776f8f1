yard_dep = declare_dependency(
  link_with: static_library('ldg-test-yard', '../../formats/yard.c', dependencies: [drawn_dep, scratch_dep]),
  dependencies: [drawn_dep, scratch_dep],
)
unit_tests += [['formats', ['tiled', 'godot'], [formats_dep, yard_dep]]]
