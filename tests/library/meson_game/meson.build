project('game', 'c', default_options: ['c_std=c99', 'warning_level=3', 'werror=true'])

executable('tour', 'tour.c', dependencies: dependency('ledgework'), install: true)
