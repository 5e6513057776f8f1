# `./dev fuzz` builds these two.
executable('fuzz-write-seeds', 'write_seeds.c', dependencies: [gio, everything_dep], build_by_default: false)
executable(
  'fuzz-load-level', 'load_level.c', 'mutate.c',
  dependencies: [gio, tour_dep],
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
