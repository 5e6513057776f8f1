unit_tests += [['editor', ['camera', 'editing', 'file_names', 'playback', 'recovery', 'session', 'sketch', 'tile_cache'], [editor_model_dep, scratch_dep]]]
unit_tests += [['editor', ['surveyor'], [editor_model_dep, mockup_dep]]]
unit_tests += [['editor', ['any_edits', 'item_roll'], [editor_model_dep, random_document_dep, mockup_dep]]]
unit_tests += [['editor', ['lap_chart'], [editor_model_dep, drawn_dep]]]
unit_tests += [['editor', ['asset_memory'], [editor_model_dep, scratch_dep]]]
unit_tests += [['editor', ['transform_box'], [editor_model_dep]]]
unit_tests += [['editor', ['tweaker'], [editor_model_dep]]]
unit_tests += [['editor', ['setting_labels'], [editor_model_dep]]]
unit_tests += [['editor', ['cels', 'spotlight'], [editor_model_dep, drawn_dep, scratch_dep]]]
unit_tests += [['editor', ['cast_prints', 'films'], [editor_model_dep, drawn_dep, pictured_dep, scratch_dep]]]
unit_tests += [['editor', ['portraits'], [editor_model_dep, drawn_dep]]]
unit_tests += [['editor', ['tile_painting'], [editor_model_dep, drawn_dep, mapped_dep]]]
unit_tests += [['editor', ['controller', 'playtest'], [editor_model_dep, drawn_dep]]]
icon_guard_dep = declare_dependency(sources: '../../src/editor/icon_guard.c', dependencies: [editor_model_dep, toolkit])
unit_tests += [['editor', ['icon_guard'], [icon_guard_dep]]]

test(
  'data', find_program('data.sh'),
  args: [ledgework, desktop_file, mime_types, app_icon, symbolic_icon],
  suite: 'editor',
)

# The tests of each script. `meson test --no-suite window` leaves them out: they need Xvfb.

window_tests = {'window.sh': [
  'starts-empty-and-opens-a-level',
  'pans-by-dragging-scrolling-and-keys',
  'zooms-about-the-pointer',
  'plays-and-pauses',
  'generates-varies-and-saves-patrols',
  'cancels-a-search',
  'saves-an-import-under-a-new-name',
  'keeps-the-level-when-a-file-is-bad',
  'lists-missing-pictures',
  'asks-before-changes-are-lost',
  'closes-without-saving-when-told-to',
]}

window_tests += {'documents.sh': [
  'keeps-levels-in-tabs',
  'saves-a-new-level-and-an-example-under-new-names',
  'reloads-a-level-that-changes-on-disk',
  'counts-a-level-whose-file-is-deleted-as-unsaved',
  'opens-an-example-from-the-welcome-page',
  'reloads-a-picture-that-changes-on-disk',
  'recovers-work-after-being-killed',
  'asks-when-the-file-of-recovered-work-has-changed',
  'recovers-work-that-was-still-held-at-the-start',
  'runs-a-command-from-the-palette',
  'selects-what-a-right-click-is-on',
  'opens-the-context-menu-with-a-key',
]}

window_tests += {'selecting.sh': [
  'selects-by-clicks-and-bands',
  'reaches-what-lies-beneath',
  'moves-snaps-and-copies-by-dragging',
  'scales-and-rotates-by-handles',
  'transforms-several-items-on-the-grid',
  'takes-a-group-whole-and-goes-into-it',
  'settles-characters-and-follows-parallax',
  'cuts-pastes-and-duplicates',
  'pastes-between-levels-and-refuses-rubbish',
  'drags-a-band-over-a-backdrop-and-snaps-to-it',
  'selects-a-character-by-its-route',
  'nudges-turns-and-arranges',
  'leaves-locked-and-hidden-items-alone',
]}

window_tests += {'polygons.sh': [
  'draws-polygons-by-clicks',
  'adds-merges-and-carves-rectangles',
  'draws-freehand-with-the-last-look',
  'moves-inserts-and-deletes-vertices',
  'ends-a-drag-when-the-level-changes-under-it',
  'rounds-bends-and-straightens',
  'merges-and-carves-the-selection',
  'shifts-scales-and-turns-a-texture',
  'paints-vertices-one-stroke-a-step',
  'makes-stairs-and-ramps-for-a-kind',
  'stairs-leave-out-the-strip-and-the-next-polygon-has-it',
  'pastes-into-another-running-editor',
]}

window_tests += {'objects.sh': [
  'stamps-and-scatters-a-picture',
  'drops-a-picture-and-a-frame',
  'textures-and-replaces-from-the-assets',
  'edits-a-model',
  'updates-the-copies-of-a-prefab',
  'chooses-collision-and-keeps-a-pose-for-each-asset',
  'cuts-a-sheet-again-when-it-changes',
  'remembers-the-folder-and-a-cutting',
  'moves-a-model-to-a-library-and-back',
  'finds-missing-pictures',
  'finds-missing-animations',
]}

window_tests += {'why_not.sh': [
  'changes-the-kind-or-one-character', 'spares-the-kind-of-a-character-with-its-own-limit',
]}

window_tests += {'characters.sh': [
  'stands-characters-on-the-ground',
  'marks-points-and-areas',
  'edits-kinds-in-their-form',
  'edits-a-kinds-patrol-and-sight',
  'turns-a-kinds-paths-on',
  'shares-a-kind-through-a-library',
  'follows-a-library-and-saves-to-it',
  'warns-of-a-missing-library',
  'refuses-the-level-as-its-own-library',
]}

window_tests += {'reach.sh': [
  'follows-a-drag-and-an-undo',
  'compares-two-kinds',
  'follows-a-slider',
]}

window_tests += {'timeline.sh': [
  'steps-and-changes-speed',
  'scrubs-and-goes-to-marks',
  'shows-sight-up-to-a-wall',
  'shows-coverage-and-follows-an-edit',
]}

window_tests += {'patrols.sh': [
  'drags-a-stop-and-undoes-it',
  'snaps-a-stop-to-what-it-can-reach',
  'adds-pins-and-deletes-stops',
  'bans-a-link-and-takes-that-back',
  'draws-an-area-and-refuses-a-clash',
  'reorders-and-edits-stops-in-the-panel',
  'resizes-an-area-and-uses-a-marker-again',
  'bans-a-ladder-from-its-middle',
  'chooses-among-laps',
]}

window_tests += {'layers.sh': [
  'adds-renames-and-reorders-layers',
  'hides-locks-and-fades-a-layer',
  'counts-every-quick-click-on-an-eye',
  'finds-frees-and-moves-items',
]}

window_tests += {'inspector.sh': [
  'types-fields-of-one-item-and-of-many',
  'adds-properties-and-links',
  'overrides-a-kinds-wish-and-goes-back',
  'drags-a-label-and-takes-it-back',
  'takes-typing-for-a-command-but-not-for-editing',
  'comes-after-the-canvas-and-starts-over-from-a-field',
  'undoes-a-label-drag-that-pauses-in-one-step',
  'edits-a-models-picture-and-its-own-properties',
  'edits-the-level-and-its-background',
  'takes-paths-from-the-folder-of-the-last-save',
]}

window_tests += {'problems.sh': [
  'breaks-a-patrol-by-a-drag-and-repairs-it',
  'lists-a-marker-out-of-reach-until-it-is-moved',
]}

window_tests += {'view.sh': [
  'switches-overlays-and-remembers-them',
  'zooms-to-the-selection',
  'pans-by-the-minimap',
  'remembers-its-size-and-its-sidebars',
  'comes-back-maximised',
]}

window_tests += {'playing.sh': [
  'plays-scenery-behind-what-is-in-front',
  'hides-a-character-behind-later-layers-until-it-is-selected',
  'loops-a-clip-with-bones-and-onion-skins',
  'aims-at-the-pointer-or-its-marker',
  'reloads-art-that-changes-on-disk',
]}

window_tests += {'recording.sh': [
  'records-a-lap',
  'records-the-canvas',
  'cancels-a-recording',
  'reports-a-failed-recording',
]}

window_tests += {'footsteps.sh': ['proposes-footsteps-and-marks-a-frame']}

window_tests += {'painting.sh': [
  'brushes-across-items-in-one-step',
  'erases-what-it-painted',
  'fills-the-ground-under-the-pointer',
  'leaves-a-locked-layer-alone',
]}

window_tests += {'receivers.sh': [
  'adds-snow-with-its-pictures',
  'gives-what-is-typed-to-the-receiver-it-was-typed-for',
  'deletes-one-that-is-in-use-and-undoes-that',
  'overrides-a-librarys-tint-in-this-level',
  'clears-paint-in-the-inspector',
]}

window_tests += {'decals.sh': [
  'stamps-brushes-and-rubs-out',
  'follow-their-host-and-come-after-it-in-a-click',
]}

window_tests += {'exporting.sh': [
  'exports-what-the-command-does',
  'exports-on-every-save-and-before-closing',
  'offers-to-repair-a-stale-patrol',
  'exports-an-untitled-level-and-reports-a-failure',
]}

window_tests += {'importing.sh': [
  'imports-by-the-rules-that-are-chosen',
  'refuses-a-map-and-cancels-an-import',
  'follows-its-map-and-asks-about-a-clash',
  'paints-fills-and-erases-tiles',
  'slices-a-tileset-and-paints-a-block',
]}

window_tests += {'playtest.sh': [
  'plays-the-temple-to-its-end',
  'opens-a-door-and-rewinds',
  'plays-from-the-pointer-as-any-kind',
  'keeps-the-level-from-a-players-keys',
  'reloads-only-afterwards',
  'replays-the-trail-after-an-edit',
  'makes-a-patrol-of-the-trail',
]}

subdir('quests')
subdir('sequences')

foreach script, names : window_tests
  foreach name : names
    test(
      name, find_program(script),
      args: [ledgework_editor, ledgework, name],
      suite: 'window',
      env: test_env,
      timeout: 300,
    )
  endforeach
endforeach

drag_source = executable('drag-source', 'drag_source.c', dependencies: toolkit)
test(
  'opens-levels-that-are-dropped', find_program('documents.sh'),
  args: [ledgework_editor, ledgework, 'opens-levels-that-are-dropped', drag_source],
  suite: 'window',
  env: test_env,
  timeout: 300,
)

foreach name : [
  'gives-a-kind-the-art-that-is-dropped-on-its-character',
  'makes-scenery-of-art-that-is-dropped-elsewhere',
  'takes-art-on-a-character-in-the-list',
  'corrects-a-clip-in-the-table',
  'places-art-and-chooses-a-figure',
  'opens-the-form-for-a-grid-and-marks-a-clip',
  'keeps-faulty-art-until-it-is-mended',
  'refuses-a-file-that-is-no-animation',
  'aims-at-a-marker-and-at-none',
  'holds-playback-only-while-a-drag-is-over-the-canvas',
  'takes-a-picture-from-the-assets-unless-it-is-scenery',
]
  test(
    name, find_program('animation_forms.sh'),
    args: [ledgework_editor, ledgework, name, drag_source],
    suite: 'window',
    env: test_env,
    timeout: 300,
  )
endforeach

controls = executable(
  'editor-controls', 'controls.c', editor_resources,
  objects: ledgework_editor.extract_objects(editor_sources),
  include_directories: ['../../src/editor/panels', '../../src/editor/tools'],
  dependencies: [editor_model_dep, toolkit],
)
test(
  'names-every-control', find_program('controls.sh'),
  args: [controls, ledgework, 'names-every-control'],
  suite: 'window',
  env: test_env,
  timeout: 300,
)
unit_tests += [['editor', ['exporter'], [editor_model_dep, scratch_dep]]]
