<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ledgework/Editor">
    <file alias="icons/scalable/actions/ldg-tool-sequence-symbolic.svg">icons/actions/ldg-tool-sequence-symbolic.svg</file>
  </gresource>
</gresources>
