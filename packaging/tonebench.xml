<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tonebench">
    <comment>Tonebench workspace</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tonebench"/>
    <glob pattern="*.tonebench"/>
  </mime-type>
</mime-info>
