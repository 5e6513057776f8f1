executable('bench-search', 'search.c', dependencies: [gio, search_dep])
