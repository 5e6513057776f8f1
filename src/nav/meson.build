nav_sources = files(
  'lap.c',
)
nav_needs = [runtime_dep, base_dep]

nav_dep = declare_dependency(
  link_with: static_library('ldg-nav', nav_sources, dependencies: nav_needs, c_args: strict_args),
  include_directories: ['.'],
  dependencies: nav_needs,
)
