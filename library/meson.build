# libledgework: the very objects of core and runtime that the editor and the benchmarks run.
public_includes = [
  meson.project_source_root() / 'src/runtime/include',
  meson.project_source_root() / 'src/core/include',
]

ledgework_h = custom_target(
  input: public_includes[0] / 'ledgework.h',
  output: 'ledgework.h',
  depfile: 'ledgework.h.d',
  command: [find_program('join_header.py'), '@OUTPUT@', '@DEPFILE@', '@INPUT@', public_includes],
  build_by_default: true,
  install: not meson.is_subproject(),
  install_dir: get_option('includedir'),
)

# Inside a game's build it is static, and so leaves nothing to install, unless the game asks.
library_kind = get_option('default_library')
if meson.is_subproject() and library_kind == 'both'
  library_kind = 'static'
endif

# Before 1.0, each minor version may change the layout of structs.
version_parts = meson.project_version().split('.')
abi_version = version_parts[0] == '0' ? '0.' + version_parts[1] : version_parts[0]

if library_kind == 'static'
  shared_options = {}
elif host_machine.system() == 'windows'
  shared_options = {
    'vs_module_defs': custom_target(
      input: ledgework_h,
      output: 'ledgework.def',
      command: [find_program('list_exports.py'), '@INPUT@'],
      capture: true,
    ),
  }
else
  shared_options = {'version': meson.project_version(), 'soversion': abi_version}
endif

libledgework = build_target(
  'ledgework',
  target_type: library_kind == 'both' ? 'both_libraries' : library_kind + '_library',
  objects: [core.extract_all_objects(recursive: true), runtime.extract_all_objects(recursive: true)],
  dependencies: [zlib, libm],
  link_args: library_args['link'],
  install: not meson.is_subproject() or library_kind == 'shared',
  kwargs: shared_options,
)

# All that a game sees: the one header, and the library's exports.
ledgework_dep = declare_dependency(
  link_with: libledgework,
  sources: ledgework_h,
  include_directories: '.',
)
meson.override_dependency('ledgework', ledgework_dep)

if meson.is_subproject()
  subdir_done()
endif

import('pkgconfig').generate(
  libledgework,
  description: 'Loads Ledgework levels, moves characters through them, and plays their patrols',
)

# For CMake's find_package(). Its paths start from its own folder, so an install may be moved.
to_prefix = get_option('prefix')
if not fs.is_absolute(get_option('libdir'))
  to_prefix = '.'
  foreach folder : get_option('libdir').split('/')
    to_prefix = to_prefix / '..'
  endforeach
endif
foreach name : ['config', 'config-version', 'targets']
  configure_file(
    input: f'ledgework-@name@.cmake.in',
    output: '@BASENAME@',
    configuration: {
      'version': meson.project_version(),
      'abi_version': abi_version,
      'kind': library_kind == 'static' ? 'STATIC_LIBRARY' : 'SHARED_LIBRARY',
      'to_includes': to_prefix / get_option('includedir'),
    },
    install_dir: get_option('libdir') / 'cmake/ledgework',
  )
endforeach
