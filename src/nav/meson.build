nav_sources = files(
  'arc.c',
  'course.c',
  'flight.c',
  'gait.c',
  'graph.c',
  'lap.c',
  'launch.c',
  'link_track.c',
  'links.c',
  'momentum.c',
  'patrol.c',
  'poles.c',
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
  'verdict.c',
  'wave.c',
  'wave_holds.c',
  'wave_trace.c',
  'way.c',
)
nav_needs = [runtime_dep, base_dep]

# Fused multiplications would give other laps on other processors.
nav_dep = declare_dependency(
  link_with: static_library('ldg-nav', nav_sources, dependencies: nav_needs, c_args: [strict_args, '-ffp-contract=off']),
  include_directories: ['.'],
  dependencies: nav_needs,
)
