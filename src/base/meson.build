config = configuration_data()
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LDG_APP_ID', app_id)
config.set_quoted('LDG_VERSION', meson.project_version())
config.set_quoted('LDG_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('LDG_DATA_DIR', pkgdatadir)
configure_file(output: 'config.h', configuration: config)

base_sources = files(
  'files.c',
  'json_reader.c',
  'json_syntax.c',
  'json_writer.c',
  'large_memory.c',
  'messages.c',
  'paths.c',
  'progress.c',
  'wording.c',
)
base_needs = [core_dep, gio, cjson, libm]

base_dep = declare_dependency(
  link_with: static_library('ldg-base', base_sources, dependencies: base_needs, c_args: strict_args),
  include_directories: ['.'],
  dependencies: base_needs,
)
