unit_tests += [['formats', ['soldat'], [formats_dep, scratch_dep]]]

yard_dep = declare_dependency(
  link_with: static_library('ldg-test-yard', 'yard.c', dependencies: [drawn_dep, scratch_dep]),
  dependencies: [drawn_dep, scratch_dep],
)
unit_tests += [['formats', ['tiled', 'godot'], [formats_dep, yard_dep]]]
unit_tests += [['formats', ['baked'], [formats_dep, drawn_dep, scratch_dep]]]
unit_tests += [['formats', ['export'], [formats_dep, drawn_dep, pictured_dep, scratch_dep]]]
unit_tests += [['formats', ['outlines'], [formats_dep, runtime_support_dep, stage_dep]]]
unit_tests += [['formats', ['tiled_import', 'ldtk_import', 'map_rules', 'refresh'], [mapped_dep, dependency('zlib')]]]
