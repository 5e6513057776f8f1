scratch_dep = declare_dependency(
  link_with: static_library('test-scratch', 'scratch.c', dependencies: gio),
  include_directories: '.',
)
