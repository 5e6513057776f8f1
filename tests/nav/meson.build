unit_tests += [['nav', ['determinism', 'patrol', 'properties', 'reach'], search_dep]]
