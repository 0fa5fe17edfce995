#include "output/xml.hpp"

#include "output/escape.hpp"

namespace recto {

Attributes& Attributes::add(std::string_view name, std::string_view value) {
  text_.append(" ").append(name).append("=\"").append(xml_escaped(value)).append("\"");
  return *this;
}

void XmlWriter::start_tag(std::string_view name) {
  written_.append(open_.size(), '\t').append("<").append(name);
}

void XmlWriter::open(std::string_view name, const Attributes& attributes) {
  start_tag(name);
  written_.append(attributes.text()).append(">\n");
  open_.push_back(name);
}

void XmlWriter::close() {
  written_.append(open_.size() - 1, '\t').append("</").append(open_.back()).append(">\n");
  open_.pop_back();
}

void XmlWriter::close_all() {
  while (!open_.empty()) close();
}

void XmlWriter::empty(std::string_view name, const Attributes& attributes) {
  start_tag(name);
  written_.append(attributes.text()).append("/>\n");
}

void XmlWriter::text(std::string_view name, std::string_view content) {
  start_tag(name);
  written_.append(">").append(xml_escaped(content)).append("</").append(name).append(">\n");
}

void XmlWriter::flush(std::string& out) {
  out += written_;
  written_.clear();
}

}  // namespace recto
