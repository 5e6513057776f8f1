scratch_dep = declare_dependency(
  link_with: static_library('test-scratch', 'scratch.c', dependencies: gio),
  include_directories: '.',
)

# For tests of the layers that go wherever games go. It links nothing above the runtime.
runtime_support_dep = declare_dependency(
  link_with: static_library(
    'ldg-test-runtime', 'chunk_file.c', 'counting_allocator.c', 'level_probe.c',
    dependencies: [runtime_dep, gio],
  ),
  include_directories: '.',
  dependencies: [runtime_dep, libm],
)

random_document_dep = declare_dependency(
  link_with: static_library('ldg-test-random-document', 'random_document.c', dependencies: level_dep),
  include_directories: '.',
  dependencies: level_dep,
)

drawn_dep = declare_dependency(
  link_with: static_library('ldg-test-drawn', 'drawn.c', dependencies: render_dep),
  include_directories: '.',
  dependencies: render_dep,
)

stage_dep = declare_dependency(
  link_with: static_library('ldg-test-stage', 'playing.c', 'stage.c', dependencies: [runtime_dep, gio]),
  include_directories: '.',
  dependencies: [runtime_dep, libm],
)

terrain_dep = declare_dependency(
  link_with: static_library('ldg-test-terrain', 'terrain.c', dependencies: [level_dep, stage_dep]),
  dependencies: [level_dep, stage_dep],
)

search_dep = declare_dependency(
  link_with: static_library('ldg-test-search', 'brute_force.c', 'search.c', dependencies: [nav_dep, stage_dep]),
  dependencies: [nav_dep, stage_dep],
)

pictured_dep = declare_dependency(
  link_with: static_library('test-pictured', 'pictured.c', dependencies: [scratch_dep, pixbuf]),
  dependencies: [scratch_dep, pixbuf],
)

mockup_dep = declare_dependency(
  link_with: static_library('ldg-test-mockup', 'mockup.c', dependencies: level_dep),
  include_directories: '.',
  dependencies: level_dep,
)

garrison_dep = declare_dependency(
  link_with: static_library('ldg-test-garrison', 'garrison.c', dependencies: [level_dep, stage_dep]),
  dependencies: [level_dep, stage_dep],
)

rigging_dep = declare_dependency(
  link_with: static_library('ldg-test-rigging', 'rigging.c', dependencies: assets_dep),
  include_directories: '.',
  dependencies: [assets_dep, libm],
)

skeletons_dep = declare_dependency(
  link_with: static_library('ldg-test-skeletons', 'skeletons.c', dependencies: [rigging_dep, pictured_dep]),
  dependencies: [rigging_dep, pictured_dep],
)

troupe_dep = declare_dependency(
  link_with: static_library('ldg-test-troupe', 'troupe.c', dependencies: garrison_dep),
  dependencies: garrison_dep,
)

snowfield_dep = declare_dependency(
  link_with: static_library('ldg-test-snowfield', 'snowfield.c', dependencies: [drawn_dep, garrison_dep]),
  dependencies: [drawn_dep, garrison_dep],
)

daubs_dep = declare_dependency(
  link_with: static_library('ldg-test-daubs', 'daubs.c', dependencies: drawn_dep),
  dependencies: [drawn_dep, runtime_support_dep],
)

painted_dep = declare_dependency(
  link_with: static_library('ldg-test-painted', 'painted.c', dependencies: mockup_dep),
  dependencies: [mockup_dep, libm],
)

pursuit_dep = declare_dependency(
  link_with: static_library('ldg-test-pursuit', 'pursuit.c', dependencies: garrison_dep),
  dependencies: garrison_dep,
)

follower_dep = declare_dependency(
  link_with: static_library(
    'ldg-test-follower', 'follower.c', 'own_physics.c',
    dependencies: [runtime_dep, gio],
  ),
  dependencies: [garrison_dep, libm],
)

tour_dep = declare_dependency(
  link_with: static_library(
    'ldg-test-tour',
    'tour/machines.c', 'tour/moves.c', 'tour/poses.c', 'tour/queries.c', 'tour/tour.c',
    dependencies: [runtime_dep, gio],
  ),
  include_directories: 'tour',
  dependencies: runtime_support_dep,
)
everything_dep = declare_dependency(
  link_with: static_library('ldg-test-everything', 'everything.c', dependencies: level_dep),
  include_directories: '.',
  dependencies: level_dep,
)

mapped_dep = declare_dependency(
  link_with: static_library('ldg-test-mapped', 'mapped.c', dependencies: [formats_dep, scratch_dep]),
  dependencies: [formats_dep, scratch_dep],
)
