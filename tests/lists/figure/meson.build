# Tests that are yet to be sorted into their folders' lists.
unit_tests += [['assets', ['figures'], [assets_dep]]]
