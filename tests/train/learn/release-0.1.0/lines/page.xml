<?xml version="1.0" encoding="UTF-8"?>
<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
<Page imageFilename="page.png" imageWidth="110" imageHeight="70"><TextRegion id="r">
<TextLine id="level"><Coords points="8,7 58,7 58,25 8,25"/>
<TextEquiv><Unicode>5174</Unicode></TextEquiv></TextLine>
<TextLine id="sloping"><Coords points="8,43 70,35 72,53 10,61"/><Baseline points="10,58 72,50"/>
<TextEquiv><Unicode>40557</Unicode></TextEquiv></TextLine>
</TextRegion></Page></PcGts>
