unit_tests += [['nav', ['determinism', 'moves', 'patrol', 'properties', 'reach'], search_dep]]
unit_tests += [['nav', ['miss'], search_dep]]
