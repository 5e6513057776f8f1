runtime_sources = files(
  'animated_object.c',
  'animation.c',
  'animator.c',
  'animator_pose.c',
  'avatar.c',
  'baked_graph.c',
  'bed.c',
  'brows.c',
  'casts.c',
  'catalog.c',
  'character_pose.c',
  'chase.c',
  'chase_path.c',
  'chase_plan.c',
  'chase_walk.c',
  'climb.c',
  'coats.c',
  'contour.c',
  'convex.c',
  'cover.c',
  'cues.c',
  'decals.c',
  'delaunay.c',
  'error_sentence.c',
  'fly.c',
  'footing.c',
  'footprints.c',
  'footsteps.c',
  'footwork.c',
  'glide.c',
  'grown.c',
  'imprint.c',
  'items.c',
  'json_text.c',
  'lap_body.c',
  'level_animations.c',
  'level_build.c',
  'level_load.c',
  'level_outlines.c',
  'level_queries.c',
  'materials.c',
  'meshes.c',
  'meter.c',
  'mover.c',
  'paintwork.c',
  'parts.c',
  'playhead.c',
  'pose.c',
  'pose_aim.c',
  'pose_meshes.c',
  'pose_play.c',
  'pose_solve.c',
  'pose_stand.c',
  'print_meshes.c',
  'probe.c',
  'property_store.c',
  'property_values.c',
  'puff_mesh.c',
  'route_search.c',
  'score.c',
  'senses.c',
  'sight.c',
  'solids.c',
  'sprites.c',
  'steps.c',
  'strips.c',
  'stunt.c',
  'takes.c',
  'tops.c',
  'trail.c',
  'version.c',
  'walk.c',
  'world.c',
)
runtime_needs = [core_dep, libm]

hot = []
cold = []
foreach source : runtime_sources
  if fs.name(source) in hot_sources
    hot += source
  else
    cold += source
  endif
endforeach
options = {'dependencies': runtime_needs, 'include_directories': 'include', 'build_by_default': false}
runtime_hot = static_library(
  'ldg-runtime-hot', hot,
  c_args: library_args['all'] + library_args['hot'],
  kwargs: options,
)
runtime = static_library(
  'ldg-runtime', cold,
  objects: runtime_hot.extract_all_objects(recursive: false),
  c_args: library_args['all'] + library_args['cold'],
  kwargs: options,
)

runtime_dep = declare_dependency(
  link_with: runtime,
  include_directories: ['include', '.'],
  dependencies: runtime_needs,
)
