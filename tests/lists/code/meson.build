# Tests.
unit_tests += [['editor', ['portraits'], [editor_model_dep, drawn_dep]]]
