project('sample-game', 'c', default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'])

# The library is an installed one, or else the project's tree as subprojects/ledgework.
executable(
  'sample-game', 'draw.c', 'load.c', 'main.c', 'play.c', 'triangles.c',
  dependencies: [
    dependency('ledgework', fallback: 'ledgework'),
    dependency('sdl2', version: '>= 2.0.18', include_type: 'system'),
    dependency('SDL2_image', include_type: 'system'),
    meson.get_compiler('c').find_library('m', required: false),
  ],
)
