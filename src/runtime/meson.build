runtime_sources = files(
  'animation.c',
  'climb.c',
  'delaunay.c',
  'fly.c',
  'footing.c',
  'grown.c',
  'level_build.c',
  'level_load.c',
  'level_queries.c',
  'meshes.c',
  'mover.c',
  'pose.c',
  'pose_aim.c',
  'pose_meshes.c',
  'pose_play.c',
  'pose_solve.c',
  'probe.c',
  'sight.c',
  'solids.c',
  'sprites.c',
  'strips.c',
  'walk.c',
  'world.c',
)
runtime_needs = [core_dep, libm]

runtime_dep = declare_dependency(
  link_with: static_library('ledgework', runtime_sources, dependencies: runtime_needs, c_args: portable_args, include_directories: 'include'),
  include_directories: ['include', '.'],
  dependencies: runtime_needs,
)
