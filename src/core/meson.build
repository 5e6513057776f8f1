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

hot = []
cold = []
foreach source : core_sources
  if fs.name(source) in hot_sources
    hot += source
  else
    cold += source
  endif
endforeach
options = {'dependencies': core_needs, 'include_directories': 'include', 'build_by_default': false}
core_hot = static_library(
  'ldg-core-hot', hot,
  c_args: library_args['all'] + library_args['hot'],
  kwargs: options,
)
core = static_library(
  'ldg-core', cold,
  objects: core_hot.extract_all_objects(recursive: false),
  c_args: library_args['all'] + library_args['cold'],
  kwargs: options,
)

core_dep = declare_dependency(
  link_with: core,
  include_directories: ['include', '.'],
  dependencies: core_needs,
)
