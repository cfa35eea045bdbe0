<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.gatewalk.Gatewalk</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Gatewalk</name>
  <summary>Debugger for the Python that AI agents write</summary>
  <description>
    <p>
      Gatewalk replays an agent's transcript in a restricted interpreter of its own. You step through the code node by
      node, forwards and back, see which gate blocked what, edit the allowlist and run again.
    </p>
  </description>
  <launchable type="desktop-id">org.gatewalk.Gatewalk.desktop</launchable>
  <provides>
    <binary>gatewalk</binary>
    <binary>gatewalk-gui</binary>
    <binary>gatewalk-lsp</binary>
    <binary>gatewalk-dap</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
