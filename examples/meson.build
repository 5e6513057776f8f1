install_subdir('watch', install_dir: pkgdatadir / 'examples')
install_subdir('mine', install_dir: pkgdatadir / 'examples')
install_subdir('keep', install_dir: pkgdatadir / 'examples')
install_subdir('wood', install_dir: pkgdatadir / 'examples')
