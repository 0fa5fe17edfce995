// An XML document as a tree, parsed by Expat.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace recto::train {

// Names are without their prefixes: a schema's namespace changes with each version.
struct XmlElement {
  std::string name{};
  std::map<std::string, std::string, std::less<>> attributes{};
  std::string text{};  // Its own, without that of its children.
  std::vector<XmlElement> children{};

  // These two give an empty one if there is none.
  [[nodiscard]] std::string_view operator[](std::string_view attribute) const;
  [[nodiscard]] const XmlElement& child(std::string_view wanted) const;

  // At any depth, in the order of the file.
  [[nodiscard]] std::vector<const XmlElement*> all(std::string_view wanted) const;
};

// The root of a document in UTF-8. Throws if it is not XML. Loads no external entity.
XmlElement parse_xml(std::string_view xml);

}  // namespace recto::train
