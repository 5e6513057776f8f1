<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ledgework/ready-made">
    <file>cracks.png</file>
    <file>drips.png</file>
    <file>dust-coat.png</file>
    <file>dust-left.png</file>
    <file>dust-puff.png</file>
    <file>dust-right.png</file>
    <file>lichen.png</file>
    <file>light.png</file>
    <file>moss.png</file>
    <file>mud-coat.png</file>
    <file>mud-left.png</file>
    <file>mud-puff.png</file>
    <file>mud-right.png</file>
    <file>sand-coat.png</file>
    <file>sand-left.png</file>
    <file>sand-puff.png</file>
    <file>sand-right.png</file>
    <file>snow-coat.png</file>
    <file>snow-left.png</file>
    <file>snow-puff.png</file>
    <file>snow-right.png</file>
    <file>stain.png</file>
  </gresource>
</gresources>
