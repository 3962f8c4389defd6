<mediawiki xml:lang="sv"><siteinfo><namespaces><namespace key="0"/><namespace key="6">Fil</namespace><namespace key="14">Kategori</namespace></namespaces></siteinfo>
<page><title>A</title><ns>0</ns><revision><text>old</text></revision><revision><text xml:space="preserve">rich &amp;amp; [[poor]]</text></revision></page>
<page><title>B</title><ns>0</ns><redirect title="A"/><revision><text>#REDIRECT [[A]]</text></revision></page>
<page><title>Fil:C</title><revision><text><![CDATA[x]]></text></revision></page>
</mediawiki>
