<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-warpglass">
    <comment>Warpglass notebook</comment>
    <comment xml:lang="zh_CN">Warpglass 笔记本</comment>
    <sub-class-of type="application/json"/>
    <icon name="warpglass"/>
    <glob pattern="*.warpglass"/>
    <magic priority="60">
      <match type="string" offset="0" value='{"format":"warpglass-notebook"'/>
    </magic>
  </mime-type>
  <mime-type type="text/x-warpglass-exercise">
    <comment>Warpglass exercise</comment>
    <comment xml:lang="zh_CN">Warpglass 练习</comment>
    <sub-class-of type="text/plain"/>
    <icon name="warpglass"/>
    <glob pattern="*.exercise"/>
  </mime-type>
</mime-info>
