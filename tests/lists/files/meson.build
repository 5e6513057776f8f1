unit_tests += [['level', ['footstep_edits', 'paint_files'], [drawn_dep, pictured_dep]]]
window_tests += {'footsteps.sh': ['proposes-footsteps-and-marks-a-frame']}
