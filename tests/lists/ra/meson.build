# Tests that are yet to be sorted into their folders' lists.
unit_tests += [['assets', ['flipbook_gait'], [troupe_dep, pictured_dep]]]
