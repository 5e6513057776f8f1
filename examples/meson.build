install_subdir('watch', install_dir: pkgdatadir / 'examples')
