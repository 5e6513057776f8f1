<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ledgework/figures">
    <file>standard.rig.json</file>
    <file>heavy.rig.json</file>
  </gresource>
</gresources>
