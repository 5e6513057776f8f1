executable('bench-search', 'search.c', dependencies: [gio, search_dep])
executable('bench-editing', 'editing.c', dependencies: [gio, editor_model_dep])
executable('bench-recall', 'recall.c', dependencies: search_dep)
