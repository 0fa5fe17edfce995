// The table of output formats, from which the API and the programs learn of them.
#pragma once

#include <span>
#include <string_view>

#include "output/writer.hpp"

namespace recto {

using MakeWriter = std::unique_ptr<Writer>(const WriterOptions& options);

// Each is defined in the file of its format.
MakeWriter make_alto_writer, make_box_writer, make_csv_writer, make_drawing_writer,
    make_hocr_writer, make_html_writer, make_ink_writer, make_json_writer, make_layout_text_writer,
    make_lstm_box_writer, make_markdown_writer, make_page_xml_writer, make_pdf_writer,
    make_spaced_text_writer, make_text_only_pdf_writer, make_text_writer, make_tsv_writer,
    make_unlv_writer, make_wordstr_box_writer, make_xlsx_writer;

struct Format {
  const char* name;
  const char* extension;  // With its dot. Where formats share one, it means the first of them.
  const char* description;
  MakeWriter* make;
  bool needs_image = false;
  bool single_page = false;  // A document holds exactly one.
};

std::span<const Format> formats();

// Throws Status::argument, with the names that there are.
const Format& find_format(std::string_view name);

}  // namespace recto
