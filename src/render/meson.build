render_sources = files(
  'arcs.c',
  'bands.c',
  'contact_sheet.c',
  'coverage.c',
  'facet.c',
  'fan.c',
  'gif.c',
  'image.c',
  'imprints.c',
  'likeness.c',
  'markers.c',
  'paint_overlay.c',
  'palette.c',
  'pen.c',
  'puppet.c',
  'raster.c',
  'reach_overlay.c',
  'recording.c',
  'route.c',
  'scene.c',
  'scenery.c',
  'shading.c',
  'skeleton.c',
  'stirring.c',
  'storyboard.c',
)
render_needs = [level_dep, cairo, cgif, giflib, dependency('pangocairo', include_type: 'system')]

render_dep = declare_dependency(
  link_with: static_library('ldg-render', render_sources, dependencies: render_needs, c_args: strict_args),
  include_directories: ['.'],
  dependencies: render_needs,
)
