unit_tests += [['level', ['sequences/convoys', 'sequences/pickup_edits', 'sequences/sequence_steps'], [drawn_dep]]]
