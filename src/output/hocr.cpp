// hOCR, in the shape that Tesseract's clients parse, down to its mix of quotation marks.
#include <array>
#include <cstdlib>
#include <utility>

#include "config.h"
#include "output/escape.hpp"
#include "output/formats.hpp"
#include "structure/roles/page_sequence.hpp"

namespace recto {
namespace {

std::string edges(const Box& box) {
  return std::to_string(box.left) + ' ' + std::to_string(box.top) + ' ' +
         std::to_string(box.right) + ' ' + std::to_string(box.bottom);
}

// The baseline from the bottom left corner of the line's box, or the angle, anticlockwise, at
// which the line runs. Vertical Chinese and Japanese run at 270 degrees.
std::string baseline_or_angle(const Line& line) {
  const int dx = line.baseline_end.x - line.baseline_start.x;
  const int dy = line.baseline_end.y - line.baseline_start.y;
  if (std::abs(dy) > std::abs(dx)) return dy > 0 ? "; textangle 270" : "; textangle 90";
  if (dx < 0) return "; textangle 180";
  const int64_t run = std::max(dx, 1);
  const int64_t offset = line.baseline_start.y - line.box.bottom +
                         dy * int64_t{line.box.left - line.baseline_start.x} / run;
  return "; baseline " + decimal(int64_t{dy} * 1000 / run, 3) + ' ' + std::to_string(offset);
}

// Null where hOCR has no word for the role.
const char* class_of(Role role) {
  return std::array<const char*, 10>{nullptr,      "ocr_title",   "ocrx_heading", nullptr,
                                     nullptr,      "ocr_caption", nullptr,        "ocr_header",
                                     "ocr_footer", "ocr_pageno"}[size_t(role)];
}

class PageMarkup {
 public:
  PageMarkup(const Page& page, const PageSource& source, const WriterOptions& options,
             std::string& out)
      : page_(page),
        source_(source),
        options_(options),
        out_(out),
        resolution_(options.resolution > 0 ? Point{options.resolution, options.resolution}
                                           : page.resolution) {}

  void write() {
    out_ += "  <div class='ocr_page' id='page_" + std::to_string(source_.number + 1) +
            "' title='image \"" + xml_escaped(source_.name) + "\"; bbox " +
            edges({0, 0, page_.size.x, page_.size.y}) + "; ppageno " +
            std::to_string(source_.number);
    if (resolution_.y > 0) {
      out_ += "; scan_res " + std::to_string(resolution_.x) + ' ' + std::to_string(resolution_.y);
    }
    out_ += "'>\n";
    for (const Block& block : page_.blocks) write(block);
    out_ += "  </div>\n";
  }

 private:
  std::string next_id(const char* kind, int& count) const {
    return std::string(" id='") + kind + '_' + std::to_string(source_.number + 1) + '_' +
           std::to_string(++count) + '\'';
  }

  [[nodiscard]] std::string language_of(const Word& word) const {
    return " lang='" + xml_escaped(page_.languages.at(size_t(word.language))) + '\'';
  }

  void write(const Block& block) {
    const char* const kind = block.kind == BlockKind::picture ? "ocr_photo"
                             : block.kind == BlockKind::rule  ? "ocr_separator"
                                                              : "ocr_carea";
    out_ += std::string("   <div class='") + kind + '\'' + next_id("block", blocks_) +
            " title=\"bbox " + edges(block.box) + "\">";
    if (!block.paragraphs.empty()) out_ += '\n';
    const bool is_table = block.kind == BlockKind::table;
    if (is_table) out_ += "    <div class='ocr_table' title=\"bbox " + edges(block.box) + "\">\n";
    for (const Paragraph& paragraph : block.paragraphs) write(paragraph);
    if (is_table) out_ += "    </div>\n";
    out_ += block.paragraphs.empty() ? "</div>\n" : "   </div>\n";
  }

  void write(const Paragraph& paragraph) {
    // Clients look for the classes of paragraphs and lines, so a role has an element of its own.
    const char* const role = class_of(paragraph.role);
    if (role != nullptr) {
      out_ += std::string("    <div class='") + role + "' title=\"bbox " + edges(paragraph.box);
      out_ += (paragraph.level > 0 ? "; x_level " + std::to_string(paragraph.level) : "") + "\">\n";
    }
    out_ += "    <p class='ocr_par'";
    if (paragraph.direction == Direction::right_to_left) out_ += " dir='rtl'";
    out_ += next_id("par", paragraphs_) + language_of(paragraph.lines.front().words.front()) +
            " title=\"bbox " + edges(paragraph.box) + "\">\n";
    for (const Line& line : paragraph.lines) write(line, paragraph);
    out_ += role != nullptr ? "    </p>\n    </div>\n" : "    </p>\n";
  }

  void write(const Line& line, const Paragraph& paragraph) {
    out_ += "     <span class='ocr_line'" + next_id("line", lines_) + " title=\"bbox " +
            edges(line.box) + baseline_or_angle(line);
    out_ += "; x_size " + std::to_string(line.ascent + line.descent) + "; x_descenders " +
            std::to_string(line.descent) + "; x_ascenders " +
            std::to_string(line.ascent - line.x_height) + "\">";
    for (const Word& word : line.words) {
      // White space between the elements is a space in the text.
      if (word.space_before || &word == line.words.data()) out_ += "\n      ";
      write(word, line, paragraph);
    }
    out_ += "\n     </span>\n";
  }

  void write(const Word& word, const Line& line, const Paragraph& paragraph) {
    out_ += "<span class='ocrx_word'" + next_id("word", words_) + " title='bbox " +
            edges(word.box) + "; x_wconf " + std::to_string(word.confidence / 1000);
    if (options_.font_sizes) {
      const int64_t per_inch = resolution_.y > 0 ? resolution_.y : 72;
      const int64_t pixels = line.ascent + line.descent;
      out_ += "; x_fsize " + std::to_string((pixels * 72 + per_inch / 2) / per_inch);
    }
    out_ += '\'';
    if (word.language != paragraph.lines.front().words.front().language) out_ += language_of(word);
    const bool backward = word.direction == Direction::right_to_left;
    if (backward != (paragraph.direction == Direction::right_to_left)) {
      out_ += backward ? " dir='rtl'" : " dir='ltr'";
    }
    out_ += '>';
    if (options_.character_boxes) {
      for (const Character& character : word.characters) write(character);
      out_ += "\n      ";
    } else {
      std::string text = xml_escaped(word.text);
      if (options_.font_sizes && word.style.italic) text = "<em>" + text + "</em>";
      if (options_.font_sizes && word.style.bold) text = "<strong>" + text + "</strong>";
      out_ += text;
    }
    out_ += "</span>";
  }

  void write(const Character& character) {
    // Some parsers take only a number with a decimal point.
    const std::string confidence =
        decimal(character.confidence, 3) + (character.confidence % 1000 == 0 ? ".0" : "");
    out_ += "\n       <span class='ocrx_cinfo' title='x_bboxes " + edges(character.box) +
            "; x_conf " + confidence + "'>" + xml_escaped(character.text) + "</span>";
  }

  const Page& page_;
  const PageSource& source_;
  const WriterOptions& options_;
  std::string& out_;
  Point resolution_;
  int blocks_ = 0;
  int paragraphs_ = 0;
  int lines_ = 0;
  int words_ = 0;
};

class HocrWriter : public Writer {
 public:
  explicit HocrWriter(WriterOptions options) : options_(std::move(options)) {}

  void begin(std::string& out) override {
    out += R"(<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN"
    "http://www.w3.org/TR/xhtml1/DTD/xhtml1-transitional.dtd">
<html xmlns="http://www.w3.org/1999/xhtml" xml:lang="en" lang="en">
 <head>
  <title>)";
    out += xml_escaped(options_.title);
    out +=
        "</title>\n"
        "  <meta http-equiv=\"Content-Type\" content=\"text/html;charset=utf-8\"/>\n"
        "  <meta name='ocr-system' content='recto " PACKAGE_VERSION
        "'/>\n"
        "  <meta name='ocr-capabilities' content='ocr_page ocr_carea ocr_photo ocr_separator "
        "ocr_title ocrx_heading ocr_caption ocr_header ocr_footer ocr_pageno ocr_table "
        "ocr_par ocr_line ocrx_word ocrp_dir ocrp_lang ocrp_wconf";
    if (options_.font_sizes) out += " ocrp_fsize";
    if (options_.character_boxes) out += " ocrx_cinfo";
    out += "'/>\n </head>\n <body>\n";
  }

  void add(const Page& page, const PageSource& source, std::string& out) override {
    PageMarkup(sequence_.next(page, source.number), source, options_, out).write();
  }

  void end(std::string& out) override { out += " </body>\n</html>\n"; }

 private:
  WriterOptions options_;
  PageSequence sequence_;
};

}  // namespace

std::unique_ptr<Writer> make_hocr_writer(const WriterOptions& options) {
  return std::make_unique<HocrWriter>(options);
}

}  // namespace recto
