nav_sources = files(
  'arc.c',
  'flight.c',
  'graph.c',
  'lap.c',
  'links.c',
  'patrol.c',
  'reach.c',
  'recorder.c',
  'roads.c',
  'sites.c',
  'spans.c',
  'steer.c',
  'surfaces.c',
  'takeoffs.c',
  'touch.c',
  'tour.c',
  'wave.c',
  'way.c',
)
nav_needs = [runtime_dep, base_dep]

nav_dep = declare_dependency(
  link_with: static_library('ldg-nav', nav_sources, dependencies: nav_needs, c_args: strict_args),
  include_directories: ['.'],
  dependencies: nav_needs,
)
