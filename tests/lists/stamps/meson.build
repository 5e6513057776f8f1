unit_tests += [['level', ['decals', 'following'], [mockup_dep, libm]]]

window_tests += {'decals.sh': [
  'stamps-brushes-and-rubs-out',
  'follow-their-host-and-come-after-it-in-a-click',
]}
