unit_tests += [['level', ['receivers'], [level_dep, scratch_dep]]]

window_tests += {'receivers.sh': [
  'adds-snow-with-its-pictures',
  'gives-what-is-typed-to-the-receiver-it-was-typed-for',
  'deletes-one-that-is-in-use-and-undoes-that',
  'overrides-a-librarys-tint-in-this-level',
  'clears-paint-in-the-inspector',
]}
