<?xml version="1.0" encoding="UTF-8"?>
<!-- No bindings, so that Alt with the mouse reaches the editor. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/>
  <mouse/>
</openbox_config>
