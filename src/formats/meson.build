formats_sources = files(
  'cell_sheet.c',
  'export.c',
  'export_binary.c',
  'export_folder.c',
  'export_report.c',
  'export_writers.c',
  'flipbook.c',
  'import.c',
  'parcel.c',
  'parcel_pictures.c',
  'parcel_spans.c',
  'pms.c',
  'soldat.c',
  'soldat_pictures.c',
  'waypoints.c',
)
formats_needs = [level_dep]

formats_dep = declare_dependency(
  link_with: static_library('ldg-formats', formats_sources, dependencies: formats_needs, c_args: strict_args),
  include_directories: ['.'],
  dependencies: formats_needs,
)
