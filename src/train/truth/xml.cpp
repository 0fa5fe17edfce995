#include "train/truth/xml.hpp"

#include <algorithm>
#include <exception>
#include <memory>
#include <new>

#include <expat.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace recto::train {
namespace {

constexpr size_t most_depth = 200;  // Walking and destroying the tree are recursive.

std::string local_name(std::string_view name) {
  return std::string(name.substr(name.rfind(':') + 1));
}

struct TreeBuilder {
  // An exception must not pass through Expat, which is C.
  template <typename Step>
  static void run(void* self, const Step& step) noexcept {
    auto& builder = *static_cast<TreeBuilder*>(self);
    try {
      if (!builder.failure) step(builder.open);
    } catch (...) {
      builder.failure = std::current_exception();
    }
  }

  std::vector<XmlElement*> open;  // From the document down to the present element.
  std::exception_ptr failure{};
};

void start_element(void* self, const char* name, const char** pairs) {
  TreeBuilder::run(self, [&](std::vector<XmlElement*>& open) {
    if (open.size() > most_depth) throw Error(Status::bad_image, "the XML is nested too deeply");
    open.push_back(&open.back()->children.emplace_back(XmlElement{local_name(name)}));
    for (; *pairs != nullptr; pairs += 2)
      open.back()->attributes.emplace(local_name(pairs[0]), pairs[1]);
  });
}

void end_element(void* self, const char* /*name*/) {
  TreeBuilder::run(self, [](auto& open) { open.pop_back(); });
}

void add_text(void* self, const char* piece, int length) {
  TreeBuilder::run(self, [&](auto& open) { open.back()->text.append(piece, size_t(length)); });
}

}  // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const {
  const auto found = attributes.find(attribute);
  return found == attributes.end() ? std::string_view() : found->second;
}

const XmlElement& XmlElement::child(std::string_view wanted) const {
  static const XmlElement none;
  const auto found = std::ranges::find(children, wanted, &XmlElement::name);
  return found == children.end() ? none : *found;
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
std::vector<const XmlElement*> XmlElement::all(std::string_view wanted) const {
  if (name == wanted) return {this};
  std::vector<const XmlElement*> found;
  for (const XmlElement& element : children) {
    std::ranges::copy(element.all(wanted), std::back_inserter(found));
  }
  return found;
}

XmlElement parse_xml(std::string_view xml) {
  const std::string_view text = trimmed(xml);
  if (text.size() > INT32_MAX) throw Error(Status::limit, "the file is too large");
  // Editors change the encoding and leave the declaration, so that is overridden.
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate("UTF-8"), &XML_ParserFree);
  if (parser == nullptr) throw std::bad_alloc();

  XmlElement document;
  TreeBuilder builder{{&document}};
  XML_SetUserData(parser.get(), &builder);
  XML_SetElementHandler(parser.get(), start_element, end_element);
  XML_SetCharacterDataHandler(parser.get(), add_text);
  const XML_Status status = XML_Parse(parser.get(), text.data(), int(text.size()), XML_TRUE);
  if (builder.failure) std::rethrow_exception(builder.failure);
  if (status != XML_STATUS_OK) {
    const std::string detail = XML_ErrorString(XML_GetErrorCode(parser.get()));
    throw Error({.status = Status::bad_image,
                 .cause = "the XML is broken (" + detail + ')',
                 .line = int(XML_GetCurrentLineNumber(parser.get()))});
  }
  return std::move(document.children.front());
}

}  // namespace recto::train
