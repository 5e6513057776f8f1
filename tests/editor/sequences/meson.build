unit_tests += [['editor', ['sequences/loose', 'sequences/step_chart'], [editor_model_dep, drawn_dep, scratch_dep]]]

window_tests += {'sequences/sequences.sh': [
  'makes-a-lift-by-dragging-ghosts',
  'stretches-and-reorders-bars',
  'types-into-a-step',
  'moves-a-group-as-one',
  'shows-and-picks-a-lift-where-it-is',
  'makes-a-door-a-key-and-an-ability',
]}
