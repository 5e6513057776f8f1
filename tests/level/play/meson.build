arena_dep = declare_dependency(
  sources: files('arena.c'),
  include_directories: '.',
  dependencies: [drawn_dep, level_dep],
)
unit_tests += [['level', ['play/playthrough', 'play/trail_patrol'], arena_dep]]
