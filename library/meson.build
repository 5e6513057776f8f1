# libledgework: core and runtime, compiled again as games get them.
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

flags = {'all': portable_args, 'hot': [], 'cold': [], 'link': [], 'shared': []}
if host_machine.system() == 'windows'
  flags += {'shared': ['-DLDG_API=__declspec(dllexport)']}
elif cc.has_function_attribute('visibility:hidden')
  flags += {'all': flags['all'] + ['-fvisibility=hidden', '-DLDG_API=__attribute__((visibility("default")))']}
endif
if get_option('optimization') in ['2', '3', 's'] and cc.get_argument_syntax() == 'gcc'
  foreach line : fs.read('flags.txt').split('\n')
    words = line.split()
    scope = words.get(0, '')
    if scope in flags and words.get(2, host_machine.system()) == host_machine.system()
      if scope in ['link', 'shared'] ? cc.has_link_argument(words[1]) : cc.has_argument(words[1])
        flags += {scope: flags[scope] + words[1]}
      endif
    endif
  endforeach
endif

hot_names = fs.read('hot_sources.txt').split()
sources = {'hot': [], 'cold': []}
foreach source : core_sources + runtime_sources
  heat = fs.name(source) in hot_names ? 'hot' : 'cold'
  sources += {heat: sources[heat] + source}
endforeach

objects = {'static': [], 'shared': []}
foreach kind : ['static', 'shared']
  foreach heat : ['hot', 'cold']
    part = static_library(
      f'@kind@-@heat@', sources[heat],
      include_directories: include_directories('../src/core', '../src/core/include', '../src/runtime/include'),
      dependencies: zlib,
      c_args: flags['all'] + flags[heat] + flags.get(kind, []),
      pic: true,
      build_by_default: false,
    )
    objects += {kind: objects[kind] + part.extract_all_objects(recursive: false)}
  endforeach
endforeach

# Inside a game's build it is static, and so leaves nothing to install, unless the game asks.
library_kind = get_option('default_library')
if meson.is_subproject() and library_kind == 'both'
  library_kind = 'static'
endif

libledgework_static = static_library(
  'ledgework',
  objects: objects['static'],
  dependencies: [zlib, libm],
  build_by_default: library_kind != 'shared',
  install: library_kind != 'shared' and not meson.is_subproject(),
)

# Before 1.0, each minor version may change the layout of structs.
version_parts = meson.project_version().split('.')
abi_version = version_parts[0] == '0' ? '0.' + version_parts[1] : version_parts[0]
versions = {'version': meson.project_version(), 'soversion': abi_version}

if library_kind == 'static'
  libledgework = libledgework_static
else
  libledgework = shared_library(
    'ledgework',
    objects: objects['shared'],
    dependencies: [zlib, libm],
    link_args: flags['all'] + flags['link'] + flags['shared'],
    install: true,
    kwargs: host_machine.system() == 'windows' ? {} : versions,
  )
endif

# Puts the code that ships in the place of the editor's, so that a benchmark measures that.
shipped_dep = declare_dependency(link_whole: libledgework_static)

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
  libraries_private: [zlib, libm],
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
