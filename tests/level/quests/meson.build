dungeon_dep = declare_dependency(
  link_with: static_library('test-dungeon', 'dungeon.c', dependencies: [gio, drawn_dep], build_by_default: false),
  include_directories: '.',
  dependencies: drawn_dep,
)
unit_tests += [['level', ['quests/findings', 'quests/properties', 'quests/reach'], [dungeon_dep, scratch_dep]]]
