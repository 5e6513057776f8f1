unit_tests += [['core', ['chunk_codec'], runtime_support_dep]]
