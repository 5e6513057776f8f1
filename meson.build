project(
  'ledgework', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2', 'default_library=both'],
)

cc = meson.get_compiler('c')
fs = import('fs')

# For everything under src/. `./dev` builds with -Dwerror=true.
strict_args = cc.get_supported_arguments(
  '-Wconversion',
  '-Wdouble-promotion',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)
# For the layers that go wherever games go.
portable_args = strict_args + cc.get_supported_arguments('-Wpedantic')

libm = cc.find_library('m', required: false)
zlib = dependency('zlib')

# From the bottom up. A layer's include path holds only the layers below it.
subdir('src/core')
subdir('src/runtime')
subdir('library')

if get_option('editor') == 'false' or (get_option('editor') == 'auto' and meson.is_subproject())
  subdir_done()
endif

gnome = import('gnome')
i18n = import('i18n')

app_id = 'org.ledgework.Editor'
pkgdatadir = get_option('prefix') / get_option('datadir') / 'ledgework'

gio = declare_dependency(
  dependencies: dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  compile_args: [
    '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
    '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  ],
)
cjson = dependency('libcjson', include_type: 'system')
cairo = dependency('cairo', include_type: 'system')
cgif = dependency('cgif', include_type: 'system')
giflib = cc.find_library('gif', has_headers: 'gif_lib.h')
pixbuf = dependency('gdk-pixbuf-2.0', include_type: 'system')

subdir('src/base')
subdir('src/nav')
subdir('src/assets')
subdir('src/level')
subdir('src/formats')
subdir('src/render')
subdir('src/cli')
subdir('src/editor')

subdir('data')
subdir('examples')
subdir('loaders')
subdir('po')
subdir('tests')
