datadir = get_option('datadir')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

mime_types = i18n.merge_file(
  input: app_id + '.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)

app_icon = files('icons' / app_id + '.svg')
symbolic_icon = files('icons' / app_id + '-symbolic.svg')
install_data(app_icon, install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(symbolic_icon, install_dir: datadir / 'icons/hicolor/symbolic/apps')

gnome.post_install(
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
