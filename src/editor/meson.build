toolkit = declare_dependency(
  dependencies: [
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ],
)
editor_needs = [formats_dep, render_dep]

# What needs no GTK, and so has unit tests.
editor_model_sources = files(
  'camera.c',
  'cast.c',
  'collision_overlay.c',
  'cutout.c',
  'cutout_tree.c',
  'editing.c',
  'file_names.c',
  'guides.c',
  'file_watch.c',
  'history.c',
  'patrol_job.c',
  'picking.c',
  'playback.c',
  'recovery.c',
  'revision.c',
  'session.c',
  'session_patrols.c',
  'session_picking.c',
  'session_revision.c',
  'sketch.c',
  'setting_labels.c',
  'tile.c',
  'tile_cache.c',
  'transform_box.c',
  'view_settings.c',
)
editor_model_dep = declare_dependency(
  link_with: static_library('ldg-editor-model', editor_model_sources, dependencies: editor_needs, c_args: strict_args),
  include_directories: ['.'],
  dependencies: editor_needs,
)

editor_sources = files(
  'application.c',
  'bench.c',
  'canvas.c',
  'catalog.c',
  'character_panel.c',
  'character_row.c',
  'commands.c',
  'dialogs.c',
  'history_commands.c',
  'navigation.c',
  'page.c',
  'page_parts.c',
  'panels/field_entry.c',
  'panels/inspector.c',
  'panels/link_button.c',
  'panels/property_forms.c',
  'panels/property_list.c',
  'panels/property_row.c',
  'panels/rows.c',
  'panels/setting_row.c',
  'patrol_banner.c',
  'shot.c',
  'tools/handles.c',
  'status_line.c',
  'tools/tools.c',
  'tools/snapping.c',
  'welcome.c',
  'window.c',
  'window_actions.c',
  'window_commands.c',
  'window_files.c',
  'window_keys.c',
  'window_menus.c',
  'window_palette.c',
  'window_scripting.c',
  'window_tabs.c',
)
editor_resources = gnome.compile_resources(
  'resources', '../../ui/editor.gresource.xml',
  source_dir: ['../../ui', '../../data'],
  c_name: 'ldg',
)

ledgework_editor = executable(
  'ledgework-editor', 'main.c', editor_sources, editor_resources,
  include_directories: ['panels', 'tools'],
  dependencies: [editor_model_dep, toolkit],
  c_args: strict_args + ['-DLDG_RESOURCES="/@0@"'.format(app_id.replace('.', '/'))],
  install: true,
)
