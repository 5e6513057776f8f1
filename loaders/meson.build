install_subdir('lua', install_dir: pkgdatadir / 'loaders')
install_subdir('csharp', install_dir: pkgdatadir / 'loaders')
