unit_tests += [['assets', ['pictures'], [assets_dep, scratch_dep, zlib]]]
