<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ledgework/Editor">
    <file>character_panel.ui</file>
    <file>character_row.ui</file>
    <file>inspector.ui</file>
    <file>kind_form.ui</file>
    <file>libraries.ui</file>
    <file>lines.ui</file>
    <file>page.ui</file>
    <file>patrol_banner.ui</file>
    <file>palette.ui</file>
    <file>shortcuts.ui</file>
    <file>welcome.ui</file>
    <file>window.ui</file>
    <!-- The toolkit finds the rest by their names. -->
    <file>style.css</file>
    <file alias="icons/scalable/actions/ldg-tool-character-symbolic.svg">icons/actions/ldg-tool-character-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-tool-marker-symbolic.svg">icons/actions/ldg-tool-marker-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-polygon-symbolic.svg">icons/actions/ldg-item-polygon-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-object-symbolic.svg">icons/actions/ldg-item-object-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-character-symbolic.svg">icons/actions/ldg-item-character-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-item-marker-symbolic.svg">icons/actions/ldg-item-marker-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-move-to-layer-symbolic.svg">icons/actions/ldg-move-to-layer-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-layer-look-symbolic.svg">icons/actions/ldg-layer-look-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-grid-symbolic.svg">icons/actions/ldg-grid-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-brush-symbolic.svg">icons/actions/ldg-brush-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-freehand-symbolic.svg">icons/actions/ldg-freehand-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-polygon-symbolic.svg">icons/actions/ldg-polygon-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-rectangle-symbolic.svg">icons/actions/ldg-rectangle-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-stairs-symbolic.svg">icons/actions/ldg-stairs-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-texture-symbolic.svg">icons/actions/ldg-texture-symbolic.svg</file>
    <file alias="icons/scalable/actions/ldg-vertices-symbolic.svg">icons/actions/ldg-vertices-symbolic.svg</file>
    <file alias="icons/scalable/apps/org.ledgework.Editor.svg">icons/org.ledgework.Editor.svg</file>
  </gresource>
</gresources>
