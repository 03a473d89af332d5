<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-credence">
    <comment>Credence scene or lesson</comment>
    <sub-class-of type="text/plain"/>
    <icon name="credence"/>
    <glob pattern="*.credence"/>
  </mime-type>
</mime-info>
