#include "pdf/write/metadata.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace recto::pdf {
namespace {

constexpr size_t none = std::string::npos;

std::string xmp_of(QPDF& file) {
  std::string xmp;
  Budget budget({}, {});
  return append_decoded(member(file.getRoot(), "/Metadata"), budget, xmp) ? xmp : "";
}

// Programs write XMP with the usual prefixes, so no XML parser is needed. Empty if it has others.
std::string with_title(std::string xmp, const std::string& title) {
  const std::string element = R"(<dc:title xmlns:dc="http://purl.org/dc/elements/1.1/"><rdf:Alt>)"
                              R"(<rdf:li xml:lang="x-default">)" +
                              title + "</rdf:li></rdf:Alt></dc:title>";
  constexpr std::string_view closing = "</dc:title>";
  if (const size_t start = xmp.find("<dc:title"); start != none) {
    const size_t end = xmp.find(closing, start);
    const size_t after = end != none ? end + closing.size() : xmp.find('>', start) + 1;
    return xmp.replace(start, after - start, element);
  }
  // All descriptions must be about the same thing.
  constexpr std::string_view attribute = "rdf:about=";
  std::string about = R"(rdf:about="")";
  if (const size_t start = xmp.find(attribute); start != none) {
    const size_t quote = start + attribute.size();
    about = xmp.substr(start, xmp.find(xmp[quote], quote + 1) + 1 - start);
  }
  const size_t end = xmp.find("</rdf:RDF>");
  if (end == none) return {};
  return xmp.insert(end, "<rdf:Description " + about + '>' + element + "</rdf:Description>\n");
}

}  // namespace

// A signature is the value of a field, or is under /Perms, where it certifies or grants rights.
bool has_signature(QPDF& file) {
  const auto is_signature = [](const Object& object) {
    return member(object, "/ByteRange").isArray();
  };
  const Object root = file.getRoot();
  if (is_signature(member(member(root, "/Perms"), "/UR3")) ||
      is_signature(member(member(root, "/Perms"), "/DocMDP"))) {
    return true;
  }
  std::vector<Object> fields = items(member(member(root, "/AcroForm"), "/Fields"));
  for (const Object& page : file.getAllPages()) {
    std::ranges::copy(items(member(page, "/Annots")), std::back_inserter(fields));
  }
  std::set<QPDFObjGen> seen;
  while (!fields.empty()) {
    const Object field = fields.back();
    fields.pop_back();
    if (field.isIndirect() && !seen.insert(field.getObjGen()).second) continue;
    if (is_signature(member(field, "/V"))) return true;
    std::ranges::copy(items(member(field, "/Kids")), std::back_inserter(fields));
  }
  return false;
}

bool claims_pdfa(QPDF& file) { return xmp_of(file).find("pdfaid:part") != none; }

void replace_title(QPDF& file, const std::string& title, const std::string& in_xml) {
  Object metadata = member(file.getRoot(), "/Metadata");
  const std::string xmp = with_title(xmp_of(file), in_xml);
  if (!xmp.empty()) {
    metadata.replaceStreamData(xmp, Object::newNull(), Object::newNull());
    if (file.getPDFVersion() >= "2.0" &&
        member(member(file.getTrailer(), "/Info"), "/Title").isNull()) {
      return;  // PDF/A-4 allows a title only in XMP.
    }
  }
  Object trailer = file.getTrailer();
  if (!trailer.getKey("/Info").isDictionary()) {
    trailer.replaceKey("/Info", file.makeIndirectObject(Object::newDictionary()));
  }
  trailer.getKey("/Info").replaceKey("/Title", Object::parse(title));
}

}  // namespace recto::pdf
