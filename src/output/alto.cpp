// ALTO version 3, the format of libraries.
#include <utility>

#include "config.h"
#include "output/escape.hpp"
#include "output/flow.hpp"
#include "output/formats.hpp"
#include "output/xml.hpp"

namespace recto {
namespace {

Attributes& place(Attributes& attributes, const Box& box) {
  return attributes.add("HPOS", box.left)
      .add("VPOS", box.top)
      .add("WIDTH", box.width())
      .add("HEIGHT", box.height());
}

class PageElement {
 public:
  PageElement(int number, XmlWriter& xml) : number_(number), xml_(xml) {}

  void write(const Page& page) {
    xml_.open("Page", Attributes("WIDTH", page.size.x)
                          .add("HEIGHT", page.size.y)
                          .add("PHYSICAL_IMG_NR", number_)
                          .add("ID", "page_" + std::to_string(number_)));
    Attributes space;
    xml_.open("PrintSpace", place(space, {0, 0, page.size.x, page.size.y}));
    for (const Block& block : page.blocks) write(block);
    xml_.close();
    xml_.close();
  }

 private:
  // Ids count from 0 on each page, and after the first page have its number too.
  Attributes next(const char* kind, int& count, const Box& box) const {
    const std::string page = number_ == 0 ? "_" : '_' + std::to_string(number_) + '_';
    Attributes attributes("ID", kind + page + std::to_string(count++));
    return place(attributes, box);
  }

  void write(const Block& block) {
    Attributes attributes = next("cblock", blocks_, block.box);
    if (block.paragraphs.empty()) {
      xml_.empty(block.kind == BlockKind::rule ? "GraphicalElement" : "Illustration", attributes);
      return;
    }
    if (block.kind == BlockKind::table) attributes.add("TYPE", "table");
    xml_.open("ComposedBlock", attributes);
    for (const Paragraph& paragraph : block.paragraphs) {
      Attributes of_text = next("block", paragraphs_, paragraph.box);
      if (paragraph.role != Role::paragraph) of_text.add("TAGREFS", name_of(paragraph.role));
      xml_.open("TextBlock", of_text);
      for (const Line& line : paragraph.lines) write(line);
      xml_.close();
    }
    xml_.close();
  }

  void write(const Line& line) {
    xml_.open("TextLine", next("line", lines_, line.box));
    const Box* before = nullptr;
    for (const Word& word : line.words) {
      if (before != nullptr && word.space_before) {
        xml_.empty("SP", Attributes("WIDTH", std::max(0, -x_overlap(*before, word.box)))
                             .add("VPOS", before->top)
                             .add("HPOS", std::min(before->right, word.box.right)));
      }
      Attributes attributes = next("string", words_, word.box);
      attributes.add("WC", decimal(word.confidence / 1000, 2)).add("CONTENT", word.text);
      if (word.style.bold || word.style.italic)
        attributes.add("STYLE", !word.style.italic ? "bold"
                                : word.style.bold  ? "bold italics"
                                                   : "italics");
      xml_.empty("String", attributes);
      before = &word.box;
    }
    xml_.close();
  }

  int number_;
  XmlWriter& xml_;
  int blocks_ = 0;
  int paragraphs_ = 0;
  int lines_ = 0;
  int words_ = 0;
};

class AltoWriter : public Writer {
 public:
  void add(const Page& page, const PageSource& source, std::string& out) override {
    start(source.name);
    PageElement(source.number, xml_).write(sequence_.next(page, source.number));
    xml_.flush(out);
  }

  void end(std::string& out) override {
    start("");
    xml_.close_all();
    xml_.flush(out);
  }

 private:
  // The header names the image, so it waits for the first page.
  void start(std::string_view image) {
    if (std::exchange(started_, true)) return;
    const std::string name_space = "http://www.loc.gov/standards/alto/ns-v3#";
    xml_.open("alto", Attributes("xmlns", name_space)
                          .add("xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance")
                          .add("xsi:schemaLocation",
                               name_space + " http://www.loc.gov/alto/v3/alto-3-0.xsd"));
    xml_.open("Description");
    xml_.text("MeasurementUnit", "pixel");
    xml_.open("sourceImageInformation");
    xml_.text("fileName", image);
    xml_.close();
    xml_.open("OCRProcessing", {"ID", "OCR_0"});
    xml_.open("ocrProcessingStep");
    xml_.open("processingSoftware");
    xml_.text("softwareName", "recto");
    xml_.text("softwareVersion", PACKAGE_VERSION);
    for (int level = 0; level < 4; ++level) xml_.close();
    xml_.open("Tags");
    for (int role = int(Role::title); role <= int(Role::page_number); ++role)
      xml_.empty("StructureTag",
                 Attributes("ID", name_of(Role(role))).add("LABEL", name_of(Role(role))));
    xml_.close();
    xml_.open("Layout");
  }

  XmlWriter xml_;
  PageSequence sequence_;
  bool started_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_alto_writer(const WriterOptions& /*options*/) {
  return std::make_unique<AltoWriter>();
}

}  // namespace recto
