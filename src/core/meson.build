core_sources = files(
  'array.c',
  'box_tree.c',
  'byte_stream.c',
  'chunk_codec.c',
  'column_codec.c',
  'confined_path.c',
  'curve.c',
  'failure.c',
  'fixed.c',
  'lap_check.c',
  'movement.c',
  'network_rows.c',
  'paint_work.c',
  'rig_rows.c',
  'rig_verify.c',
  'schema.c',
  'score_work.c',
  'shape.c',
  'sort.c',
  'source.c',
  'source_animations.c',
  'source_graphs.c',
  'source_verify.c',
  'tiling.c',
)
core_needs = [zlib]

core_dep = declare_dependency(
  link_with: static_library(
    'ldg-core', core_sources,
    dependencies: core_needs,
    c_args: portable_args,
    include_directories: 'include',
    build_by_default: false,
  ),
  include_directories: ['include', '.'],
  dependencies: core_needs,
)
