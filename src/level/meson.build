level_sources = files(
  'affine.c',
  'arrange.c',
  'binary_form.c',
  'compile.c',
  'difference.c',
  'document.c',
  'document_check.c',
  'document_from_source.c',
  'document_to_source.c',
  'edit.c',
  'edit_check.c',
  'fields.c',
  'ids.c',
  'item.c',
  'item_geometry.c',
  'item_list.c',
  'patrols.c',
  'picture_paths.c',
  'region.c',
  'selectable.c',
  'snap_geometry.c',
  'properties.c',
  'storage.c',
  'survey.c',
  'text_lap.c',
  'text_reader.c',
  'text_values.c',
  'text_writer.c',
)
level_needs = [nav_dep, assets_dep]
geos = dependency('geos', version: '>= 3.10', include_type: 'system')

level_dep = declare_dependency(
  link_with: static_library('ldg-level', level_sources, dependencies: [level_needs, geos], c_args: strict_args),
  include_directories: ['.'],
  dependencies: level_needs,
)
