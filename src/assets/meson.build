assets_sources = files(
  'animation_spec.c',
  'bake.c',
  'bake_clips.c',
  'bake_frames.c',
  'bake_limits.c',
  'bake_measure.c',
  'bake_nodes.c',
  'bake_stride.c',
  'dragonbones.c',
  'dragonbones/actions.c',
  'dragonbones/armature.c',
  'dragonbones/atlas.c',
  'dragonbones/clips.c',
  'dragonbones/curves.c',
  'dragonbones/display.c',
  'dragonbones/easing.c',
  'dragonbones/limbs.c',
  'dragonbones/reader.c',
  'dragonbones/timing.c',
  'dragonbones/tracks.c',
  'figures.c',
  'file_stamp.c',
  'grid_guess.c',
  'picture_file.c',
  'picture_folder.c',
  'pictures.c',
  'rig.c',
  'rig_curve.c',
  'sheet.c',
  'silhouette.c',
  'texture.c',
)
assets_needs = [runtime_dep, base_dep, pixbuf]

figure_files = gnome.compile_resources(
  'figure_files', '../../data/figures/figures.gresource.xml',
  source_dir: '../../data/figures',
  c_name: 'ldg_figure_files',
)

assets_dep = declare_dependency(
  link_with: static_library(
    'ldg-assets', assets_sources, figure_files,
    dependencies: assets_needs,
    c_args: strict_args,
  ),
  include_directories: ['.'],
  dependencies: assets_needs,
)
