#include "output/formats.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace recto {
namespace {

constexpr Format table[] = {
    {"txt", ".txt", "plain text", make_text_writer},
    {"tsv", ".tsv", "a row for each block, paragraph, line and word", make_tsv_writer},
    {"layout", ".layout.txt", "text placed as on the page", make_layout_text_writer},
    {"spaced", ".spaced.txt", "text in reading order, with wide gaps kept",
     make_spaced_text_writer},
    {"md", ".md", "Markdown: headings, paragraphs, lists, code and tables", make_markdown_writer},
    {"html", ".html", "the same as a web page", make_html_writer},
    {"csv", ".csv", "the tables, as comma-separated values", make_csv_writer},
    {"xlsx", ".xlsx", "the tables, as a workbook with a sheet for each", make_xlsx_writer},
    {"json", ".json", "the whole result", make_json_writer},
    {"hocr", ".hocr", "hOCR", make_hocr_writer},
    {"alto", ".xml", "ALTO 3", make_alto_writer},
    {"page", ".page.xml", "PAGE XML", make_page_xml_writer, false, true},
    {"box", ".box", "a box for each character", make_box_writer},
    {"lstmbox", ".box", "characters in their line's box, for training", make_lstm_box_writer},
    {"wordstrbox", ".box", "a box for each line, for training", make_wordstr_box_writer},
    {"unlv", ".unlv", "Latin-1 text for the UNLV accuracy tools", make_unlv_writer},
    {"pdf", ".pdf", "searchable PDF: the images, with invisible text", make_pdf_writer, true},
    {"pdf-text", ".text.pdf", "PDF of the invisible text alone", make_text_only_pdf_writer},
    {"drawing", ".png", "a picture of the blocks, order, lines and confidence", make_drawing_writer,
     true},
    {"ink", ".processed.tif", "the black and white image that layout works on", make_ink_writer,
     true},
};

}  // namespace

std::span<const Format> formats() { return table; }

const Format& find_format(std::string_view name) {
  std::vector<std::string> known;
  for (const Format& format : table) {
    if (name == format.name) return format;
    known.emplace_back(format.name);
  }
  throw Error(Status::argument, "there is no format '" + std::string(name) + "'",
              "choose one of " + joined(known, ", "));
}

}  // namespace recto
