<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="27" columns="9" backgroundcolor="#ffffff">
 <image source="tiles.png" width="72" height="24"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="one_way"/>
 <tile id="7" type="one_way"/>
 <tile id="8" type="coin"/>
 <tile id="9" type="spike"/>
 <tile id="10" type="spring"/>
</tileset>
