#include "output/pdf/pdfa.hpp"

#include "config.h"
#include "output/escape.hpp"
#include "output/pdf/resources.hpp"

namespace recto::pdf {

std::string add_pdfa_objects(ObjectWriter& objects, const std::string& title,
                             const std::string& created) {
  std::string xmp =
      "<?xpacket begin=\"\uFEFF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n"
      R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:dc="http://purl.org/dc/elements/1.1/">
<pdfaid:part>2</pdfaid:part>
<pdfaid:conformance>B</pdfaid:conformance>
<pdf:Producer>)" PACKAGE_STRING "</pdf:Producer>\n<xmp:CreateDate>" +
      created + "</xmp:CreateDate>\n";
  if (!title.empty()) {
    xmp += R"(<dc:title><rdf:Alt><rdf:li xml:lang="x-default">)" + xml_escaped(title) +
           "</rdf:li></rdf:Alt></dc:title>\n";
  }
  xmp += "</rdf:Description>\n</rdf:RDF>\n</x:xmpmeta>\n<?xpacket end=\"w\"?>";
  const int metadata = objects.add_stream(
      "/Type/Metadata/Subtype/XML", {reinterpret_cast<const uint8_t*>(xmp.data()), xmp.size()});
  const int profile = objects.add_stream("/N 3", srgb_profile);
  return "/Metadata " + reference(metadata) +
         "/OutputIntents[<</Type/OutputIntent/S/GTS_PDFA1/OutputConditionIdentifier(sRGB)"
         "/DestOutputProfile " +
         reference(profile) + ">>]";
}

std::string add_pdfa_cmyk_space(ObjectWriter& objects) {
  // Red is (1 - cyan) (1 - black), and so on.
  constexpr std::string_view to_rgb =
      "{1 exch sub 4 1 roll 1 exch sub 3 index mul 3 1 roll 1 exch sub 3 index mul 3 1 roll "
      "1 exch sub 3 index mul 3 1 roll 4 3 roll pop}";
  const int function = objects.add_stream(
      "/FunctionType 4/Domain[0 1 0 1 0 1 0 1]/Range[0 1 0 1 0 1]/Filter/FlateDecode",
      flate_encoded(to_rgb));
  return "[/DeviceN[/Cyan/Magenta/Yellow/Black]/DeviceRGB " + reference(function) + ']';
}

}  // namespace recto::pdf
