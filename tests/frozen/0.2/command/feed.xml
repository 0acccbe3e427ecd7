<rss version="2.0"><channel>
<item><title>Bees swarm</title><category>Bees</category><description>A hive has moved.</description></item>
<item><title>Engines win a prize</title><category>Engines</category><description>In France, Ada Lovelace won praise.</description></item>
<item><title>A comet is found</title><category>Comets</category><description>Caroline Herschel made a wonderful discovery.</description></item>
</channel></rss>
