unit_tests += [['nav', ['determinism', 'moves', 'patrol', 'properties', 'reach'], search_dep]]
