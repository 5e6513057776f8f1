support = '../../support'
tour_dep = declare_dependency(
  link_with: static_library(
    'ldg-test-tour',
    support / 'tour/moves.c', support / 'tour/poses.c', support / 'tour/queries.c', support / 'tour/tour.c',
    dependencies: [runtime_dep, gio],
  ),
  include_directories: support / 'tour',
  dependencies: runtime_support_dep,
)
everything_dep = declare_dependency(
  link_with: static_library('ldg-test-everything', support / 'everything.c', dependencies: level_dep),
  include_directories: support,
  dependencies: level_dep,
)

unit_tests += [['core', ['confined_path'], core_dep]]
unit_tests += [['level', ['load_options'], [drawn_dep, everything_dep, tour_dep]]]
unit_tests += [['level', ['costly'], [drawn_dep, stage_dep]]]

# `./dev fuzz` builds these two.
fuzz = '../../fuzz'
executable('fuzz-write-seeds', fuzz / 'write_seeds.c', dependencies: [gio, everything_dep], build_by_default: false)
executable(
  'fuzz-load-level', fuzz / 'load_level.c', fuzz / 'mutate.c',
  dependencies: [gio, tour_dep],
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
