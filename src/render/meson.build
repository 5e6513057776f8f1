render_sources = files(

)
render_needs = [level_dep, cairo]

render_dep = declare_dependency(
  link_with: static_library('ldg-render', render_sources, dependencies: render_needs, c_args: strict_args),
  include_directories: ['.'],
  dependencies: render_needs,
)
