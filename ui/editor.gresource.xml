<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ledgework/Editor">
    <file>assets_panel.ui</file>
    <file>character_panel.ui</file>
    <file>character_row.ui</file>
    <file>clip_bar.ui</file>
    <file>export_status.ui</file>
    <file>export_window.ui</file>
    <file>import_window.ui</file>
    <file>inspector.ui</file>
    <file>kind_animation.ui</file>
    <file>kind_form.ui</file>
    <file>kind_patrol.ui</file>
    <file>libraries.ui</file>
    <file>lines.ui</file>
    <file>missing_pictures.ui</file>
    <file>model_window.ui</file>
    <file>page.ui</file>
    <file>play_view.ui</file>
    <file>palette.ui</file>
    <file>patrol_status.ui</file>
    <file>problem_row.ui</file>
    <file>problems_panel.ui</file>
    <file>reach_legend.ui</file>
    <file>receiver_form.ui</file>
    <file>receivers_panel.ui</file>
    <file>recording_window.ui</file>
    <file>shortcuts.ui</file>
    <file>tile_palette.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <!-- The toolkit finds the rest by their names. -->
    <file>style.css</file>
    <file alias="icons/scalable/actions/ldg-align-bottom-symbolic.svg">icons/actions/ldg-align-bottom-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-align-center-symbolic.svg">icons/actions/ldg-align-center-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-align-left-symbolic.svg">icons/actions/ldg-align-left-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-align-middle-symbolic.svg">icons/actions/ldg-align-middle-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-align-right-symbolic.svg">icons/actions/ldg-align-right-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-align-top-symbolic.svg">icons/actions/ldg-align-top-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-banned-symbolic.svg">icons/actions/ldg-banned-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-brush-symbolic.svg">icons/actions/ldg-brush-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-paint-symbolic.svg">icons/actions/ldg-paint-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-distribute-across-symbolic.svg">icons/actions/ldg-distribute-across-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-distribute-down-symbolic.svg">icons/actions/ldg-distribute-down-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-flip-across-symbolic.svg">icons/actions/ldg-flip-across-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-flip-down-symbolic.svg">icons/actions/ldg-flip-down-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-freehand-symbolic.svg">icons/actions/ldg-freehand-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-grid-symbolic.svg">icons/actions/ldg-grid-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-group-symbolic.svg">icons/actions/ldg-group-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-character-symbolic.svg">icons/actions/ldg-item-character-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-marker-symbolic.svg">icons/actions/ldg-item-marker-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-object-symbolic.svg">icons/actions/ldg-item-object-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-polygon-symbolic.svg">icons/actions/ldg-item-polygon-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-layer-look-symbolic.svg">icons/actions/ldg-layer-look-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-lower-symbolic.svg">icons/actions/ldg-lower-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-move-to-layer-symbolic.svg">icons/actions/ldg-move-to-layer-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-pin-symbolic.svg">icons/actions/ldg-pin-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-playtest-symbolic.svg">icons/actions/ldg-playtest-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-polygon-symbolic.svg">icons/actions/ldg-polygon-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-preferred-symbolic.svg">icons/actions/ldg-preferred-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-raise-symbolic.svg">icons/actions/ldg-raise-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-rectangle-symbolic.svg">icons/actions/ldg-rectangle-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-stairs-symbolic.svg">icons/actions/ldg-stairs-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-decal-symbolic.svg">icons/actions/ldg-decal-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-stamp-symbolic.svg">icons/actions/ldg-stamp-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-step-back-symbolic.svg">icons/actions/ldg-step-back-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-step-forward-symbolic.svg">icons/actions/ldg-step-forward-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-texture-symbolic.svg">icons/actions/ldg-texture-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-tiles-symbolic.svg">icons/actions/ldg-tiles-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-tool-character-symbolic.svg">icons/actions/ldg-tool-character-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-tool-marker-symbolic.svg">icons/actions/ldg-tool-marker-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-tool-patrol-symbolic.svg">icons/actions/ldg-tool-patrol-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-tool-select-symbolic.svg">icons/actions/ldg-tool-select-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-tool-why-not-symbolic.svg">icons/actions/ldg-tool-why-not-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-turn-right-symbolic.svg">icons/actions/ldg-turn-right-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-ungroup-symbolic.svg">icons/actions/ldg-ungroup-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-vertices-symbolic.svg">icons/actions/ldg-vertices-symbolic.svg</file>
    <file alias="icons/scalable/apps/org.ledgework.Editor.svg">icons/org.ledgework.Editor.svg</file>
  </gresource>
</gresources>
