# A game's use of the shared library. `./dev library` runs it against each kind of install too.
test(
  'tour', executable('tour', 'tour.c', dependencies: ledgework_dep, c_args: portable_args),
  args: files('../level/samples/binary-1-animated.ldg'),
  suite: 'library',
)
