install_subdir('watch', install_dir: pkgdatadir / 'examples')
install_subdir('mine', install_dir: pkgdatadir / 'examples')
install_subdir('keep', install_dir: pkgdatadir / 'examples')
install_subdir('wood', install_dir: pkgdatadir / 'examples')
install_subdir('temple', install_dir: pkgdatadir / 'examples')

# These see only what a game sees. game/meson.build builds the sample game by itself.
print_patrol = executable('print-patrol', 'print_patrol.c', dependencies: ledgework_dep, c_args: portable_args)

sdl = [
  dependency('sdl2', version: '>= 2.0.18', include_type: 'system', required: false),
  dependency('SDL2_image', include_type: 'system', required: false),
]
has_sdl = sdl[0].found() and sdl[1].found()
if has_sdl
  # The tests put another main.c with these.
  game_parts_dep = declare_dependency(
    sources: files('game/draw.c', 'game/load.c', 'game/play.c', 'game/triangles.c'),
    include_directories: 'game',
    dependencies: [ledgework_dep, sdl, libm],
    compile_args: portable_args,
  )
  sample_game = executable('sample-game', 'game/main.c', dependencies: game_parts_dep)
endif
