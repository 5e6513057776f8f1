# Tests that are yet to be sorted into their folders' lists.
unit_tests += [['render', ['likeness'], [drawn_dep, scratch_dep, pictured_dep]]]
unit_tests += [['cli', ['pose'], [drawn_dep, scratch_dep]]]
unit_tests += [['editor', ['cels', 'spotlight'], [editor_model_dep, drawn_dep, scratch_dep]]]

window_tests += {'playing.sh': [
  'plays-scenery-behind-what-is-in-front',
  'loops-a-clip-with-bones-and-onion-skins',
  'aims-at-the-pointer-or-its-marker',
  'reloads-art-that-changes-on-disk',
]}
