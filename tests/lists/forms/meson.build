# Tests that are yet to be sorted into their folders' lists.
unit_tests += [['assets', ['grid_guess'], [assets_dep, pictured_dep]]]
