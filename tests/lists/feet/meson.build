# Tests that are yet to be sorted into their folders' lists.
unit_tests += [['assets', ['standing'], [assets_dep, stage_dep]]]
